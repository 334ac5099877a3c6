// Groups the passes of a whole sort into launches.
//
// A launch can run one pass for each bit of its tile. So the launch that ends a stage, with passes
// over its nearest bits, spends the bits that it has left on opening the next stage.
#pragma once

#include <hipladder/network.hpp>

#include <cstddef>

namespace hipladder::detail {

constexpr std::size_t at_most(std::size_t value, std::size_t limit) {
  return value < limit ? value : limit;
}

constexpr std::size_t divide_rounding_up(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

enum class TileWork : unsigned char {
  sort,      ///< The first stages, which stay within a tile.
  open,      ///< The flip and the first disperses of a stage.
  disperse,  ///< More far disperses.
  turn,      ///< The last disperses of one stage, and the opening of the next.
  close,     ///< The last disperses of a stage.
};

struct TileLaunch {
  TileWork work;
  bool is_last;
  unsigned near_bits;  ///< The tile is made of lines of 2^near_bits neighbours.
  unsigned bit;        ///< For `sort`, its stages. Else the row's bit that steps from line to line.
  unsigned tiles_per_row;
};

/// log2 of the share of a tile that a row of `stages` stages takes.
template <typename Shape>
constexpr unsigned share_bits(unsigned stages) {
  return stages > Shape::chunk_bits ? stages : Shape::chunk_bits;
}

/// Calls `visit(launch)` for each launch that sorts rows of `length` keys.
template <typename Shape, typename Visit>
constexpr void for_each_tile_launch(std::size_t length, Visit&& visit) {
  constexpr unsigned tile_bits = Shape::tile_bits;
  const unsigned stages = network::stage_count(length);
  const auto tiles = static_cast<unsigned>(divide_rounding_up(length, Shape::size));
  const bool fits = stages <= tile_bits;
  visit(TileLaunch{TileWork::sort, fits, tile_bits, fits ? stages : tile_bits, tiles});

  // Passes over the bits below `top`; returns how many of those are still to do.
  const auto far_passes = [&](TileWork work, unsigned near_bits, unsigned top) {
    const unsigned far_bit = top - (tile_bits - near_bits);
    const std::size_t group = std::size_t{1} << top;
    const std::size_t lines = divide_rounding_up(length % group, std::size_t{1} << near_bits);
    const std::size_t per_group = group >> tile_bits;
    const std::size_t gathered = length / group * per_group + at_most(lines, per_group);
    visit(TileLaunch{work, false, near_bits, far_bit, static_cast<unsigned>(gathered)});
    return far_bit;
  };

  unsigned pending = 0;
  for (unsigned stage = tile_bits; stage < stages; ++stage) {
    pending = pending == 0 ? far_passes(TileWork::open, Shape::line_bits, stage + 1)
                           : far_passes(TileWork::turn, pending, stage + 1);
    while (pending > tile_bits) pending = far_passes(TileWork::disperse, Shape::line_bits, pending);

    // `close` disperses over the whole tile. Repeating a disperse moves nothing.
    const bool is_last = stage + 1 == stages;
    if (is_last || pending == tile_bits) {
      visit(TileLaunch{TileWork::close, is_last, tile_bits, tile_bits, tiles});
      pending = 0;
    }
  }
}

}  // namespace hipladder::detail
