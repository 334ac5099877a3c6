#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/command_line.hpp"
#include "common/keys/key_array.hpp"
#include "verify/distributions.hpp"

namespace hipladder {

inline constexpr unsigned max_log2_length = 31;
inline constexpr std::size_t max_length = std::size_t{1} << max_log2_length;

/// Throws to refuse so many keys of this type, before they are allocated.
using Admit = std::function<void(std::size_t length, KeyType type)>;

/// The flags of the sorting samples.
struct SortOptions {
  std::optional<std::size_t> length;
  bool increasing = true;
  std::optional<KeyType> type;
  std::optional<verify::Distribution> distribution;
  std::optional<std::string> input;
  std::optional<std::string> output;
  bool print = false;

  void add_flags(CommandLine& line);

  /// Sets the length, for `flags`. Refuses one past the limit, or one that contradicts another.
  void set_length(std::size_t keys, const std::string& flags);

  /// Reads the input file, or else generates keys from `seed`.
  [[nodiscard]] KeyArray load(std::uint64_t seed, const Admit& admit) const;
};

}  // namespace hipladder
