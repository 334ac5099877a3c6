// Which tile sorts what. bench/tile_sweep measures the candidates on the GPU at hand.
//
// A small sort waits on latency, and wants many threads with few items each. A large one waits on
// memory, and wants large tiles, which need fewer launches.
#pragma once

#include <hipladder/detail/layout.hpp>
#include <hipladder/detail/memory.hpp>
#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/network.hpp>
#include <hipladder/platform.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>

namespace hipladder::detail {

/// The largest sort, in bytes, that counts as small: about 16 KiB for every second compute unit.
constexpr std::size_t small_sort_bytes(GpuFamily family) {
  constexpr unsigned bits[] = {
      20,  // nvidia: measured on an H100.
      20,  // cdna: not yet measured.
      19,  // rdna: not yet measured.
  };
  return std::size_t{1} << bits[static_cast<int>(family)];
}

/// An item past this size is swapped where it lies, and never enters a tile.
inline constexpr std::size_t largest_tiled_item = 256;

template <typename Memory, typename Rule>
inline constexpr bool is_bulky = sizeof(TileItem<Rule, typename Memory::Item>) > largest_tiled_item;

template <typename Memory, typename Rule>
struct Tiles {
  using Item = TileItem<Rule, typename Memory::Item>;
  static constexpr unsigned item_bits = sizeof(Item) <= 4 ? 2 : network::stage_count(sizeof(Item));

  template <unsigned TileBits, unsigned SlotBits, Reach ItsReach>
  using Tiling = TilingOf<Item, sizeof(typename Memory::Key), TileBits, SlotBits, ItsReach>;

  /// 32 KiB a block and 128 bytes a thread. Twice the tile leaves a multiprocessor too few blocks
  /// to load one while it sorts another.
  using Large = Tiling<15 - item_bits, (item_bits < 6 ? 7 - item_bits : 1), Reach::many_launches>;

  /// For rows that just miss the Large tile, which would take three launches.
  using Huge = std::conditional_t<uses_hopper,
                                  Tiling<Large::tile_bits + 1, Large::slot_bits, Reach::one_tile>,
                                  Tiling<Large::tile_bits, Large::slot_bits, Reach::two_tiles>>;

  /// For a small sort of rows that fit half the Large tile.
  using Small = Tiling<Large::tile_bits - 1, Large::slot_bits - 1, Reach::one_tile>;

  /// Spreads a small sort over more multiprocessors, where a step costs a barrier and not a launch.
  using Resident = Tiling<11, 3, Reach::one_launch>;

  /// For a short row on its own, where a fuller block would only sort padding.
  using Tiny = Tiling<at_most(Large::tile_bits, 10), at_most(Large::slot_bits, 3), Reach::one_tile>;

  /// The longest row that a tile smaller than Small takes.
  static constexpr unsigned below_small = has_grid_barrier ? Resident::size : Tiny::size;
};

/// The tiles that `rows` would fill if each were padded to a power of two.
template <typename Tiling>
constexpr std::size_t padded_tiles(PitchedRows rows) {
  return rows.count * divide_rounding_up(network::padded_length(rows.length), Tiling::size);
}

/// Returns `visit(Tiling{})` for the best tiling. Only plain numbers get the whole choice, since
/// each tiling has to be compiled anew for each comparator and each type of value.
template <typename Memory, typename Rule, typename Visit>
auto with_tiling([[maybe_unused]] PitchedRows rows, Visit visit) {
  using Choice = Tiles<Memory, Rule>;
  using Large = typename Choice::Large;
  if constexpr (Rule::has_padding && Choice::item_bits <= 3) {
    using Tiny = typename Choice::Tiny;
    using Huge = typename Choice::Huge;
    using Small = typename Choice::Small;
    using Resident = typename Choice::Resident;
    constexpr bool is_bare = sizeof(typename Memory::Item) == sizeof(typename Memory::Key);
    const std::size_t small_keys = small_sort_bytes(gpu_family()) >> Choice::item_bits;
    const bool is_small = rows.count * rows.length <= small_keys;
    if (is_small && rows.length <= Tiny::size) return visit(Tiny{});
    if constexpr (is_bare) {
      if (is_small && Choice::below_small < rows.length && rows.length <= Small::size)
        return visit(Small{});
    }
    if constexpr (is_bare && has_grid_barrier) {
      if (is_small && grid_fits_device(padded_tiles<Resident>(rows))) return visit(Resident{});
    }
    if constexpr (uses_hopper || Choice::item_bits == 2) {  // Wider items spare the compiler.
      if (Large::size < rows.length && rows.length <= 2 * Large::size) return visit(Huge{});
    }
  }
  return visit(Large{});
}

}  // namespace hipladder::detail
