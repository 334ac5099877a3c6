#pragma once

#include <cstddef>
#include <optional>

#include "common/command_line.hpp"
#include "common/sorting/sort_options.hpp"

namespace hipladder::bitonic {

/// The sample's own flags.
struct Settings {
  SortOptions sort;
  std::optional<std::size_t> width;
  std::optional<std::size_t> height;
  unsigned workgroup = 512;
  bool trace = false;

  void add_flags(CommandLine& line);

  /// `sort`, with the length that --width and --height give.
  [[nodiscard]] SortOptions sort_options() const;

  /// The width of ping-pong's surface for `length` keys.
  [[nodiscard]] std::size_t surface_width(std::size_t length) const;
};

}  // namespace hipladder::bitonic
