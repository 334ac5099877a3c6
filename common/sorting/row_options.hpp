#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/command_line.hpp"
#include "common/keys/key_array.hpp"
#include "common/memory_need.hpp"
#include "common/sorting/sort_options.hpp"

namespace hipladder {

struct RowShape {
  std::size_t rows;
  std::size_t length;

  [[nodiscard]] std::size_t keys() const { return rows * length; }
};

/// Such as "64 rows of 256 u32 keys".
std::string describe_rows(RowShape shape, KeyType type);

/// The memory that a job needs beside its input. It may throw to refuse the shape.
using NeedOfRows = std::function<MemoryNeed(RowShape shape, KeyType type)>;

/// The flags of the samples that work on rows of keys.
struct RowOptions {
  SortOptions sort;  ///< Its length counts the keys of all rows.
  std::optional<std::size_t> rows;
  std::optional<std::size_t> row_length;
  std::optional<std::string> indices;

  void add_flags(CommandLine& line);

  /// Reads or generates the keys, with the shape {rows, length}. Refuses flags that contradict
  /// each other or the file, and a job that does not fit in memory.
  [[nodiscard]] KeyArray load(std::uint64_t seed, const NeedOfRows& need_of,
                              const std::function<DeviceMemory()>& device_memory) const;
};

}  // namespace hipladder
