#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/sorting/sort_options.hpp"

namespace hipladder {

/// The flags of the samples that work on rows of keys. `length` counts the keys of all rows.
struct RowOptions : SortOptions {
  std::optional<std::size_t> rows;
  std::optional<std::size_t> row_length;
  std::optional<std::size_t> k;  ///< Unset, the whole of each row is sorted.
  std::optional<std::string> indices;

  void add_flags(CommandLine& line);

  /// Gives `keys` two dimensions. Refuses flags that contradict each other or the file.
  void open(const Options& options);

  [[nodiscard]] MemoryNeed memory_need() const;
  [[nodiscard]] Problem problem() const;

  [[nodiscard]] std::size_t result_length() const { return k.value_or(keys.shape[1]); }
  [[nodiscard]] bool has_indices() const { return k || indices; }
  [[nodiscard]] bool shows_result() const { return output || indices || print; }
};

}  // namespace hipladder
