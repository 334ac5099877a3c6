// The engine's kernels: one sorts tiles, one merges them, and two do both.
#pragma once

#include <hipladder/detail/grids.hpp>
#include <hipladder/detail/tile_io.hpp>
#include <hipladder/detail/tile_launches.hpp>

#include <cstddef>

namespace hipladder::detail {

/// Sorts each run of 2^stages of the keys that `span` shows: whole rows, or a tile of a longer one.
template <typename Tiling, typename Memory, typename Rule, typename Span>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void sort_span(const Memory& memory,
                                                                 const Rule& rule, const Span& span,
                                                                 unsigned stages, unsigned thread) {
  Tile<Tiling, Rule, Span> tile{rule, span, shared_memory<typename Tiling::Item>(), thread, {}};
  load_tile<MemoryLayout<Tiling>, true>(tile, memory);
  tile.template move<MemoryLayout<Tiling>, RunLayout<Tiling>>();
  tile.sort(stages);
  tile.template move<RunLayout<Tiling>, MemoryLayout<Tiling>>();
  store_tile<MemoryLayout<Tiling>>(tile, memory);
}

template <typename Tiling>
__device__ __forceinline__ RowSpan<Tiling> span_of(Assignment own) {
  const std::size_t column = own.tile << Tiling::tile_bits;
  const auto length = static_cast<unsigned>(at_most(own.row.length - column, Tiling::size));
  const bool is_shared = own.rows > 1;
  return {own.row.start + column,
          own.row.number,
          column,
          own.rows,
          length,
          is_shared ? own.pitch : length,
          is_shared ? own.share_bits : Tiling::tile_bits};
}

/// Runs a MergeSchedule on a tile that is gathered from the bits which it compares.
template <typename Tiling, typename Merge, typename Memory, typename Rule>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void merge_tile(const Memory& memory,
                                                                  const Rule& rule, Assignment own,
                                                                  unsigned far_bit,
                                                                  unsigned thread) {
  using Scheduled = MergeSchedule<Tiling, Merge::tail, Merge::near, Merge::flips>;
  using Span = GatherSpan<Tiling, Merge::near, Merge::flips>;
  using First = LayoutOfStep<Tiling, Scheduled, 0>;

  const Span span(own.row, own.tile, Merge::near == Tiling::tile_bits ? Merge::near : far_bit);
  Tile<Tiling, Rule, Span> tile{rule, span, shared_memory<typename Tiling::Item>(), thread, {}};
  load_tile<First, false>(tile, memory);
  tile.template run<Scheduled, First>();
  store_tile<LastLayout<Tiling, Scheduled>>(tile, memory);
}

template <typename Tiling, typename Memory, typename Rule, typename Grid>
__global__ __launch_bounds__(Tiling::threads) void sort_tiles(Memory memory, Rule rule, Grid grid) {
  wait_for_earlier_launch();
  if constexpr (Grid::has_block_for_each_tile) {
    const RowSpan<Tiling> span = span_of<Tiling>(grid.own_tile());
    sort_span<Tiling>(memory, rule, span, bits_for(span.length), threadIdx.x);
  } else {
    grid.for_each_tile([&](Assignment own) {
      const RowSpan<Tiling> span = span_of<Tiling>(own);
      sort_span<Tiling>(memory, rule, span, bits_for(span.length), fresh_thread_index());
    });
  }
}

template <typename Tiling, typename Merge, typename Memory, typename Rule, typename Grid>
__global__ __launch_bounds__(Tiling::threads) void merge_tiles(Memory memory, Rule rule, Grid grid,
                                                               unsigned far_bit) {
  wait_for_earlier_launch();
  if constexpr (Grid::has_block_for_each_tile) {
    merge_tile<Tiling, Merge>(memory, rule, grid.own_tile(), far_bit, threadIdx.x);
  } else {
    grid.for_each_tile([&](Assignment own) {
      merge_tile<Tiling, Merge>(memory, rule, own, fresh_scalar(far_bit), fresh_thread_index());
    });
  }
}

/// A block for each row of two tiles. Each takes its turn at the shared memory, while the other
/// waits in registers.
template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(Tiling::threads, 2) HIPLADDER_INLINE_CALLS
    void sort_two_tiles(Memory memory, Rule rule, RowRange rows) {
  using Close = MergeSchedule<Tiling, Tiling::tile_bits, Tiling::tile_bits, false>;
  Tile<Tiling, Rule, RowSpan<Tiling>> tile{rule, {}, shared_memory<typename Tiling::Item>(), 0, {}};
  typename Tiling::Item waiting[Tiling::slots] = {};
  wait_for_earlier_launch();

  // The upper tile goes to the threads in reverse, so the flip pairs items of the same thread.
  const auto take_turn = [&](unsigned upper) {
    tile.span = span_of<Tiling>({rows[blockIdx.x], upper});
    tile.thread = fresh_thread_index() ^ (upper * (Tiling::threads - 1));
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Tiling::slots; ++slot)
      swap_if(true, tile.slots[slot], waiting[slot]);
  };

  HIPLADDER_NO_UNROLL
  for (unsigned upper = 0; upper < 2; ++upper) {
    take_turn(upper);
    load_tile<MemoryLayout<Tiling>, true>(tile, memory);
    tile.template move<MemoryLayout<Tiling>, RunLayout<Tiling>>();
    tile.sort(bits_for(tile.span.length));
    __syncthreads();  // The next turn gives each thread other places.
  }
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Tiling::slots; ++slot)
    order_pair(rule, waiting[slot], tile.slots[Tiling::slots - 1 - slot]);

  HIPLADDER_NO_UNROLL
  for (unsigned upper = 0; upper < 2; ++upper) {
    take_turn(upper);
    tile.template run<Close, RunLayout<Tiling>>();
    store_tile<LastLayout<Tiling, Close>>(tile, memory);
    __syncthreads();
  }
}

/// The whole plan in one launch, with a block for each tile of each row's padded length.
template <typename Tiling, typename Memory, typename Rule>
__global__ __launch_bounds__(Tiling::threads) void sort_and_merge_tiles(Memory memory, Rule rule,
                                                                        RowRange rows) {
  const std::size_t length = rows.longest;
  const unsigned stages = network::stage_count(length);
  const unsigned row_bits = stages > Tiling::tile_bits ? stages - Tiling::tile_bits : 0;
  const unsigned row = blockIdx.x >> row_bits;
  const Assignment own{rows[row], blockIdx.x & low_mask(row_bits)};

  TileLaunch step = TileLaunches<Tiling>::first();
  if (own.tile < TileLaunches<Tiling>::tiles_in_row(step, length)) {
    const RowSpan<Tiling> span = span_of<Tiling>(own);
    sort_span<Tiling>(memory, rule, span, bits_for(span.length), threadIdx.x);
  }
  while ((step = TileLaunches<Tiling>::after(step, stages)).work != TileWork::done) {
    grid_barrier();
    if (own.tile >= TileLaunches<Tiling>::tiles_in_row(step, length)) continue;
    with_merge<Tiling>(step, [&](auto merge) {
      merge_tile<Tiling, decltype(merge)>(memory, rule, own, step.far_bit, threadIdx.x);
    });
  }
}

}  // namespace hipladder::detail
