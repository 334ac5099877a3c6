#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "common/keys/key_array.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "common/sorting/row_options.hpp"

namespace hipladder {

/// The host's side of sorting rows, or of finding the top k of each: the input, its reference, the
/// verdicts and the outputs.
class RowTask {
 public:
  struct Result {
    Keys keys;
    std::vector<std::uint32_t> indices;  ///< Empty for a sort of bare keys.
  };

  /// `input` is as RowOptions::load gives it. With no `k`, the whole of each row is sorted.
  RowTask(RowOptions options, KeyArray input, std::optional<std::size_t> k = std::nullopt);

  /// The job's name and its host memory beside the input. The device's is for the sample to add.
  static MemoryNeed memory_need(const RowOptions& options, RowShape shape, KeyType type,
                                std::optional<std::size_t> k = std::nullopt);

  template <typename Key>
  [[nodiscard]] const std::vector<Key>& input() const {
    return std::get<std::vector<Key>>(input_.keys);
  }
  [[nodiscard]] RowShape shape() const { return {input_.shape[0], input_.shape[1]}; }
  [[nodiscard]] RowShape result_shape() const {
    return {shape().rows, k_.value_or(shape().length)};
  }
  [[nodiscard]] bool has_indices() const { return k_ || options_.indices; }
  [[nodiscard]] bool increasing() const { return options_.sort.increasing; }

  Problem set_up(Progress& progress);

  /// Holds `result` against the reference. The output is the last result, the vendor's aside.
  Failure verify(const Variant& variant, Result result);

  /// For a job that may not write to its input: holds the device's copy against the original.
  [[nodiscard]] Failure verify_untouched(const Keys& copy) const;

  /// Writes the outputs if all have passed.
  void finish(Report& report, Progress& progress);

 private:
  RowOptions options_;
  KeyArray input_;
  std::optional<std::size_t> k_;
  std::optional<Result> output_;
  std::function<Failure(const Result&)> check_;
};

}  // namespace hipladder
