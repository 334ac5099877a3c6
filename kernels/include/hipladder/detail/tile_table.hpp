// Which tile sorts what. bench/tile_sweep measures the candidates on the GPU at hand.
//
// A small sort waits on latency, and wants many threads with few items each. A large one waits on
// memory, and wants large tiles, which need fewer launches.
#pragma once

#include <hipladder/detail/layout.hpp>
#include <hipladder/network.hpp>
#include <hipladder/platform.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>

namespace hipladder::detail {

/// The largest sort, in bytes, that counts as small: about 16 KiB for every second compute unit.
constexpr std::size_t small_sort_bytes(GpuFamily family) {
  switch (family) {
    case GpuFamily::nvidia:
      return std::size_t{1} << 20;  // Measured on an H100.
    case GpuFamily::cdna:
      return std::size_t{1} << 20;  // Not yet measured.
    case GpuFamily::rdna:
      return std::size_t{1} << 19;  // Not yet measured.
  }
  return 0;
}

/// An item past this size is swapped where it lies, and never enters a tile.
inline constexpr std::size_t largest_tiled_item = 256;

template <typename Item>
struct Tiles {
  static constexpr unsigned item_bits = sizeof(Item) <= 4 ? 2 : network::stage_count(sizeof(Item));

  /// 32 KiB a block and 128 bytes a thread. Twice the tile leaves a multiprocessor too few blocks
  /// to load one while it sorts another; twice the slots spill.
  using Large = TileShape<Item, 15 - item_bits, (item_bits < 6 ? 7 - item_bits : 1)>;

  /// Half of each, to spread a small sort over more multiprocessors.
  using Small = TileShape<Item, 14 - item_bits, 6 - item_bits>;

  /// For one short row, where a fuller block would only sort padding.
  using Tiny = TileShape<Item, 10, 3, false>;

  /// For rows that just miss the Large tile, which would take three launches.
  using Huge = TileShape<Item, 16 - item_bits, 7 - item_bits, false>;
};

/// Returns `visit(Shape{})` for the best shape. Comparators and larger items use one shape at all
/// sizes, since every shape has to be compiled anew for each of them.
template <typename Item, bool SortsCodes, typename Visit>
auto with_tile_shape([[maybe_unused]] Rows rows, Visit visit) {
  using Choice = Tiles<Item>;
  using Large = typename Choice::Large;
  if constexpr (SortsCodes && Choice::item_bits <= 3) {
    using Tiny = typename Choice::Tiny;
    using Huge = typename Choice::Huge;
    if (rows.count * rows.length <= small_sort_bytes(gpu_family()) >> Choice::item_bits) {
      return rows.length <= Tiny::size ? visit(Tiny{}) : visit(typename Choice::Small{});
    }
    if constexpr (Huge::shared_bytes <= platform_shared_bytes) {
      const bool just_misses = Large::size < rows.length && rows.length <= Huge::size;
      if (just_misses && Huge::shared_bytes <= shared_bytes_limit()) return visit(Huge{});
    }
  }
  return visit(Large{});
}

}  // namespace hipladder::detail
