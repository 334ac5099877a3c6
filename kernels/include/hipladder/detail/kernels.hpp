// The engine's two kernels: one sorts tiles, the other merges them.
#pragma once

#include <hipladder/detail/plan.hpp>
#include <hipladder/detail/tile.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Item>
__device__ __forceinline__ Item* shared_items() {
  HIP_DYNAMIC_SHARED(std::uint64_t, tile_memory)
  return reinterpret_cast<Item*>(tile_memory);
}

/// The row that this block works on, and the number of its tile within that row.
struct Assignment {
  Row row;
  unsigned tile;
};

__device__ __forceinline__ Assignment assign_block(Rows rows, unsigned tiles_per_row) {
  const unsigned block = blockIdx.x;
  const unsigned row = rows.count == 1 ? 0 : block / tiles_per_row;
  return {{row * rows.length, rows.length}, block - row * tiles_per_row};
}

/// Sorts several whole rows that share a tile, or one tile of a longer row.
template <typename Shape, typename Memory, typename Rule>
__global__ __launch_bounds__(Shape::threads) void sort_tiles(Memory memory, Rule rule, Rows rows,
                                                             TileLaunch launch) {
  RowSpan<Shape> span{0, 1, Shape::size, Shape::tile_bits};
  if (launch.is_last) {
    span.share_bits = share_bits<Shape>(launch.bit);
    const unsigned capacity = Shape::size >> span.share_bits;
    const std::size_t first = std::size_t{blockIdx.x} * capacity;
    span.start = first * rows.length;
    span.rows = static_cast<unsigned>(at_most(rows.count - first, capacity));
    span.length = static_cast<unsigned>(rows.length);
  } else {
    const Assignment own = assign_block(rows, launch.tiles_per_row);
    const std::size_t column = std::size_t{own.tile} << Shape::tile_bits;
    span.start = own.row.start + column;
    span.length = static_cast<unsigned>(at_most(own.row.length - column, Shape::size));
  }

  typename Shape::Item absent{};
  absent.key = rule.leave(Rule::padding());
  Tile<Shape, Rule, RowSpan<Shape>> tile(rule, span, shared_items<typename Shape::Item>());
  wait_for_earlier_launch();
  tile.template load<MemoryLayout<Shape>>(memory, absent);
  tile.enter();
  tile.template move<MemoryLayout<Shape>, RunLayout<Shape>>();
  tile.sort(launch.bit);
  tile.template move<RunLayout<Shape>, MemoryLayout<Shape>>();
  if (launch.is_last) tile.leave();
  tile.template store<MemoryLayout<Shape>>(memory);
}

/// Runs a MergeSchedule on a tile that is gathered from the bits which it compares.
template <typename Shape, unsigned Tail, unsigned Near, bool Flips, typename Memory, typename Rule>
__global__ __launch_bounds__(Shape::threads) void merge_tiles(Memory memory, Rule rule, Rows rows,
                                                              TileLaunch launch) {
  using Scheduled = MergeSchedule<Shape, Tail, Near, Flips>;
  using Span = GatherSpan<Shape, Near, Flips>;
  using First = LayoutOfStep<Shape, Scheduled, 0>;
  constexpr bool may_be_last = Near == Shape::tile_bits;

  const Assignment own = assign_block(rows, launch.tiles_per_row);
  const Span span(own.row, own.tile, may_be_last ? Near : launch.bit);

  typename Shape::Item absent{};
  absent.key = Rule::padding();
  Tile<Shape, Rule, Span> tile(rule, span, shared_items<typename Shape::Item>());
  wait_for_earlier_launch();
  tile.template load<First>(memory, absent);
  tile.template run<Scheduled, First>();
  if (may_be_last && launch.is_last) tile.leave();
  tile.template store<LastLayout<Shape, Scheduled>>(memory);
}

}  // namespace hipladder::detail
