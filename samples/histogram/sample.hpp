#pragma once

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/input_file.hpp"
#include "common/keys/output_file.hpp"
#include "kernels/histogram/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::histogram {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  std::size_t length = 500'003;
  unsigned distinct_values = bins;
  FileFlags files;

  void add_flags(CommandLine& line) {
    using Choice = std::pair<std::string_view, unsigned>;
    add_length(line, length, "bytes to generate");
    line.add_choice("--distribution", distinct_values,
                    std::array<Choice, 3>{{{"uniform", bins}, {"few", 4}, {"equal", 1}}},
                    "Draws them from 256 values (the default), 4 or 1");
    files.add_flags(line, "Counts this file's bytes instead", "Writes each value and its count");
  }
};

class Histogram : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::string bytes = settings_.files.input ? read(*settings_.files.input) : generate();
    expected_ = verify::byte_counts(bytes);
    bytes_ = DeviceBuffer<char>(bytes.size());
    copy(bytes_.data(), bytes.data(), bytes.size(), hipMemcpyHostToDevice, stream());
    counts_ = DeviceBuffer<unsigned>(bins);
    job_ = {bytes.size(), reinterpret_cast<unsigned char*>(bytes_.data()), counts_.data()};
    return {description(), static_cast<double>(job_.length), "B"};
  }

  void restore_input() override { spoil(counts_); }

  Failure verify(std::size_t /*variant*/) override {
    result_ = counts_.download(stream());
    return expected_.check(result_);
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = {{"length", job_.length}};
    if (!is_due(settings_.files.output, report, progress)) return;
    OutputFile file(*settings_.files.output);
    for (unsigned bin = 0; bin < bins; ++bin) file.write(fmt::format("{} {}\n", bin, result_[bin]));
    file.commit();
  }

  std::string generate() {
    admit_length(settings_.length);
    return verify::random_bytes(job_.length, options().seed, settings_.distinct_values);
  }

  std::string read(const std::string& path) {
    constexpr std::size_t piece = 1 << 26;
    InputFile file(path);
    std::string bytes;
    // A regular file is judged by its size, before it is read, and a pipe by what has come.
    for (bool has_ended = false;;) {
      const std::size_t length = bytes.size() + (has_ended ? 0 : file.bytes_left().value_or(0));
      if (length > max_elements) {
        refuse(file.name() + " is larger than the limit of " + describe_bytes(max_elements));
      }
      admit_length(length);
      if (has_ended) return bytes;
      bytes.reserve(length);
      const std::string more = file.read(piece);
      bytes += more;
      has_ended = more.size() < piece;
    }
  }

  void admit_length(std::size_t length) {
    job_.length = length;
    admit({description(), length, length});
  }

  [[nodiscard]] std::string description() const {
    return fmt::format("counting {} bytes", job_.length);
  }

  DeviceBuffer<char> bytes_;
  DeviceBuffer<unsigned> counts_;
  verify::Expected<unsigned> expected_;
  std::vector<unsigned> result_;
};

}  // namespace hipladder::histogram
