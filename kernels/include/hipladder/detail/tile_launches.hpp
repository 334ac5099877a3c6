// Groups the passes of a whole sort into launches.
//
// A launch can run one pass for each bit of its tile. So the launch that ends a stage, with passes
// over its nearest bits, spends the bits that it has left on opening the next stage.
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/network.hpp>

#include <cstddef>

namespace hipladder::detail {

enum class TileWork : unsigned char {
  sort,      ///< The first stages, which stay within a tile.
  open,      ///< The flip and the first disperses of a stage.
  disperse,  ///< More far disperses.
  turn,      ///< The last disperses of one stage, and the opening of the next.
  close,     ///< The last disperses of a stage.
  done,
};

struct TileLaunch {
  TileWork work;
  unsigned char stage;      ///< That of its last pass.
  unsigned char near_bits;  ///< The tile is made of lines of 2^near_bits neighbours,
  unsigned char far_bit;    ///< which lie 2^far_bit apart.
  /// Every second launch takes its tiles in reverse, and so starts on keys that are still cached.
  bool backwards = false;

  /// A row of up to this length is already sorted.
  [[nodiscard]] constexpr std::size_t sorted_length() const {
    if (work == TileWork::sort) return 0;
    return std::size_t{1} << (work == TileWork::turn ? stage - 1 : stage);
  }
};

template <typename Tiling>
struct TileLaunches {
  static constexpr unsigned tile_bits = Tiling::tile_bits;

  static constexpr TileLaunch first() { return near_passes(TileWork::sort, tile_bits - 1); }

  /// What follows `launch` in a sort of `stages` stages.
  static constexpr TileLaunch after(TileLaunch launch, unsigned stages) {
    TileLaunch next = passes_after(launch, stages);
    next.backwards = !launch.backwards;
    return next;
  }

  /// The tiles of a launch that hold any of a row's `length` keys.
  static constexpr std::size_t tiles_in_row(TileLaunch launch, std::size_t length) {
    const unsigned between_bits = launch.far_bit - launch.near_bits;
    const unsigned group_bits = between_bits + tile_bits;
    const std::size_t rest = length & ((std::size_t{1} << group_bits) - 1);
    const std::size_t lines = (rest + low_mask(launch.near_bits)) >> launch.near_bits;
    return (length >> group_bits << between_bits) + at_most(lines, std::size_t{1} << between_bits);
  }

 private:
  static constexpr TileLaunch passes_after(TileLaunch launch, unsigned stages) {
    const unsigned stage = launch.stage;
    const unsigned bits_left = launch.near_bits == tile_bits ? 0 : launch.far_bit;
    const bool is_last_stage = stage + 1 >= stages;

    if (bits_left > tile_bits)
      return far_passes(TileWork::disperse, stage, Tiling::line_bits, bits_left);
    // `close` disperses over the whole tile, since repeating a disperse moves nothing.
    if (bits_left == tile_bits || (bits_left > 0 && is_last_stage)) {
      return near_passes(TileWork::close, stage);
    }
    if (is_last_stage) return near_passes(TileWork::done, stage);
    if (bits_left == 0) return far_passes(TileWork::open, stage + 1, Tiling::line_bits, stage + 2);
    return far_passes(TileWork::turn, stage + 1, bits_left, stage + 2);
  }

  static constexpr TileLaunch near_passes(TileWork work, unsigned stage) {
    return {work, static_cast<unsigned char>(stage), tile_bits, tile_bits};
  }

  /// As many passes from bit `top` - 1 down as the tile has bits beside its lines.
  static constexpr TileLaunch far_passes(TileWork work, unsigned stage, unsigned near_bits,
                                         unsigned top) {
    return {work, static_cast<unsigned char>(stage), static_cast<unsigned char>(near_bits),
            static_cast<unsigned char>(top - (tile_bits - near_bits))};
  }
};

/// The passes of a merging launch, as a type: see MergeSchedule.
template <unsigned Tail, unsigned Near, bool Flips>
struct Merge {
  static constexpr unsigned tail = Tail;
  static constexpr unsigned near = Near;
  static constexpr bool flips = Flips;
};

/// Returns `visit(Merge<...>{})` for a launch that is not the first. A far launch always leaves
/// more than `line_bits` to the turn that follows.
template <typename Tiling, unsigned Near = Tiling::line_bits + 1, typename Visit>
constexpr auto with_merge(TileLaunch launch, Visit visit) {
  if constexpr (Near < Tiling::tile_bits) {
    if (launch.near_bits == Near) return visit(Merge<Near, Near, true>{});
    return with_merge<Tiling, Near + 1>(launch, visit);
  } else {
    if (launch.work == TileWork::open) return visit(Merge<0, Tiling::line_bits, true>{});
    if (launch.work == TileWork::disperse) return visit(Merge<0, Tiling::line_bits, false>{});
    return visit(Merge<Near, Near, false>{});
  }
}

}  // namespace hipladder::detail
