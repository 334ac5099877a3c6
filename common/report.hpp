#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/device_info.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {

/// What is wrong with a result, or nothing if it is right.
using Failure = std::optional<std::string>;

/// What a rung has measured, where the rungs of a sample do different work.
struct Figure {
  double value = 0;
  std::string unit;  ///< Such as "B/s" or "ns/load".
};

struct Measurement {
  std::string name;
  std::optional<std::size_t> launches;  ///< Unknown inside a vendor's library.
  double milliseconds = 0;              ///< The median of the timed runs.
  std::size_t runs = 0;
  std::size_t scratch_bytes = 0;
  Failure failure;
  std::optional<Figure> figure = {};           ///< It takes the place of the problem's throughput.
  std::vector<std::uint64_t> bytes_sent = {};  ///< In one run, by each process that shares the job.
};

/// What a sample was asked to do.
struct Problem {
  std::string description;
  double work = 0;  ///< In `unit`s, for the throughput.
  std::string unit;
};

/// A further field of the JSON report.
using Fact = std::pair<std::string, std::variant<std::string, std::uint64_t, double>>;

struct Report {
  std::string sample;
  DeviceInfo device;
  Problem problem;
  std::vector<Fact> facts;
  std::vector<Measurement> variants;
  std::optional<Measurement> host;  ///< The same job done on the host, for scale.
  std::optional<Measurement> copy;  ///< A device copy that moves as many bytes, likewise.
  std::string notes;                ///< Lines that go ahead of the table.
  bool output_took_stdout = false;  ///< The report then goes to standard error.

  [[nodiscard]] bool passed() const;
};

/// Such as "2.5 GB/s", for the unit "B/s".
std::string describe_rate(double per_second, const std::string& unit);

/// The table, down to its last line: PASSED! or FAILED.
std::string to_table(const Report& report);

std::string to_json(const Report& report);

// Each of these is the end of a sample's `main`.
ExitCode print_report(const Report& report, bool is_json);
ExitCode print_devices(const std::vector<DeviceInfo>& devices);

}  // namespace hipladder
