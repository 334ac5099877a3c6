// What the page can ask for, as JSON in and JSON out. It knows nothing of HTTP or of HIP.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/options.hpp"
#include "common/report.hpp"
#include "common/sorting/sort_options.hpp"

namespace hipladder::playground {

/// The sample, and the devices that it runs on.
struct Backend {
  std::vector<DeviceInfo> devices;
  bool is_emulated;  ///< The devices are a CPU runtime's.
  Ideas rungs;
  unsigned default_log2_length;
  unsigned max_log2_length;
  std::function<Report(const Options&, const SortOptions&)> sort;
};

/// The sort that is running, for the requests that come meanwhile.
class Race {
 public:
  /// Makes way for a new sort.
  void reset();
  /// Called by the sort before each run. Throws Cancelled if it is to stop.
  void reach(const std::string& rung);

  /// {"rung": the one that is running, or null}
  [[nodiscard]] std::string answer_progress() const;
  /// Stops the sort before its next run.
  std::string answer_cancel();

  struct Cancelled {};

 private:
  mutable std::mutex mutex_;
  std::optional<std::string> rung_;
  bool is_cancelled_ = false;
};

/// The choices for the page's form.
std::string answer_choices(const Backend& backend);

/// The times of bitonic_sort in each of these files of bench/measurements/ that has them.
std::string answer_recorded(const std::map<std::string_view, std::string_view>& files);

// These two throw a bad_input Error for a bad request.

/// Runs {"device", "log2length", "type", "rungs"}, and gives the sample's JSON report.
std::string answer_sort(const Backend& backend, const std::string& request, Race& race);

/// For {"keys", "workgroup"}: the keys' ranks, and their network, laid out for drawing.
std::string answer_network(const std::string& request);

/// {"error": message}
std::string error_json(const std::string& message);

}  // namespace hipladder::playground
