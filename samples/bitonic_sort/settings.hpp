#pragma once

#include <hipladder/network.hpp>

#include <algorithm>
#include <optional>

#include "common/sorting/sort_options.hpp"
#include "kernels/bitonic_sort/job.hpp"
#include "samples/bitonic_sort/trace.hpp"

namespace hipladder::bitonic {

RungTables<Job> ladder();  // In rungs.cpp.

/// The sample's own flags.
struct Settings : SortOptions {
  std::optional<std::size_t> width = {};
  std::optional<std::size_t> height = {};
  unsigned workgroup = 512;
  bool trace = false;

  void add_flags(CommandLine& line) {
    SortOptions::add_flags(line);
    line.add_number("--width", width, 1, max_length,
                    "Columns of ping-pong's surface (default: near square)");
    line.add_number("--height", height, 1, max_length,
                    "Its rows; with --width, this sets the length");
    line.add_power_of_two("--workgroup", workgroup, network::max_workgroup,
                          "Block size of shared and wave: a power of two to 1024 (default: 512)");
    line.add_switch("--trace", trace, "Check the launch-per-pass rungs after every pass");
  }

  void open(const Options& options) {
    const auto table = std::get<0>(ladder());
    if (trace && !can_trace(table.rungs[options.choose(table.ideas()).front()])) {
      refuse("--trace needs a variant with a launch per pass: stage-pass xor ping-pong");
    }
    if (width && height) set_length(*width * *height, "--width times --height");
    SortOptions::open(options);
  }

  [[nodiscard]] MemoryNeed memory_need(std::size_t device_bytes) const {
    MemoryNeed need = SortOptions::memory_need(device_bytes);
    if (trace) need.host_bytes += 2 * device_bytes;
    return need;
  }

  /// The width of ping-pong's surface.
  [[nodiscard]] std::size_t surface_width() const {
    if (width) return *width;
    if (height) return std::max<std::size_t>((keys.count + *height - 1) / *height, 1);
    return std::size_t{1} << (network::stage_count(keys.count) + 1) / 2;
  }
};

}  // namespace hipladder::bitonic
