#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "common/keys/key_array.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "common/sorting/sort_options.hpp"

namespace hipladder {

/// The host's side of sorting one array, whatever the runtime: the input, its reference, the
/// verdicts and the output.
class SortTask {
 public:
  SortTask(SortOptions options, KeyArray input);

  /// The job's name and its host memory. The device's is for the sample to add.
  static MemoryNeed memory_need(const SortOptions& options, std::size_t length, KeyType type);

  [[nodiscard]] const Keys& input() const { return input_.keys; }
  [[nodiscard]] std::size_t length() const;

  Problem set_up(Progress& progress);

  /// Where to put a variant's result: `length()` keys of the input's type.
  Keys& result() { return result_; }

  /// Holds `result()` against the reference. The output is the last result, the vendor's aside.
  Failure verify(const Variant& variant);

  /// Writes the output if all have passed, and times std::sort for comparison.
  void finish(Report& report, Progress& progress);

 private:
  Measurement time_std_sort();

  SortOptions options_;
  KeyArray input_;
  Keys result_;
  std::optional<KeyArray> output_;
  std::function<Failure(const Keys&)> check_;
};

}  // namespace hipladder
