// The launches of the network in tiles.
#pragma once

#include <hipladder/detail/kernels.hpp>
#include <hipladder/detail/run.hpp>
#include <hipladder/detail/short_segments.hpp>
#include <hipladder/detail/tile_launches.hpp>
#include <hipladder/detail/tile_table.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Tiling>
constexpr LaunchSize size_for_tiles(std::size_t blocks) {
  static_assert(Tiling::shared_bytes <= platform_shared_bytes);
  return {blocks, Tiling::threads, Tiling::shared_bytes, Tiling::reach == Reach::one_launch};
}

template <typename Tiling, typename Grid, typename Run, typename Memory, typename Rule,
          typename Lists>
void sort_each_tile(Run& run, Memory memory, Rule rule, Lists lists) {
  const Grid grid(lists, TileLaunches<Tiling>::first());
  run(HIPLADDER_KERNEL(sort_tiles<Tiling, Memory, Rule, Grid>),
      size_for_tiles<Tiling>(grid.blocks()), memory, rule, grid);
}

/// One launch, for rows that fit the Large tile.
template <typename Run, typename Memory, typename Rule>
void sort_in_large_tiles(Run& run, Memory memory, Rule rule, PitchedRows rows) {
  using Large = typename Tiles<Memory, Rule>::Large;
  sort_each_tile<Large, RowGrid<Large>>(run, memory, rule, rows);
}

/// Sorts `lists`, none longer than `longest`, with one tiling.
template <typename Tiling, typename Grid, typename Run, typename Memory, typename Rule,
          typename Lists>
void sort_and_merge(Run& run, Memory memory, Rule rule, Lists lists, std::size_t longest) {
  sort_each_tile<Tiling, Grid>(run, memory, rule, lists);
  const unsigned stages = network::stage_count(longest);
  for (TileLaunch next = TileLaunches<Tiling>::first();
       (next = TileLaunches<Tiling>::after(next, stages)).work != TileWork::done;) {
    const Grid grid(lists, next);
    const auto kernel = with_merge<Tiling>(next, [](auto merge) {
      using Passes [[maybe_unused]] = decltype(merge);
      return HIPLADDER_KERNEL(merge_tiles<Tiling, Passes, Memory, Rule, Grid>);
    });
    run(kernel, size_for_tiles<Tiling>(grid.blocks()), memory, rule, grid, unsigned{next.far_bit});
  }
}

template <typename Tiling, typename Run, typename Memory, typename Rule>
void sort_rows_with(Run& run, Memory memory, Rule rule, PitchedRows rows) {
  if constexpr (Tiling::reach == Reach::one_tile) {
    sort_each_tile<Tiling, RowGrid<Tiling>>(run, memory, rule, rows);
  } else if constexpr (Tiling::reach == Reach::two_tiles) {
    run(HIPLADDER_KERNEL(sort_two_tiles<Tiling, Memory, Rule>), size_for_tiles<Tiling>(rows.count),
        memory, rule, range_of(rows));
  } else if constexpr (Tiling::reach == Reach::one_launch) {
    run(HIPLADDER_KERNEL(sort_and_merge_tiles<Tiling, Memory, Rule>),
        size_for_tiles<Tiling>(padded_tiles<Tiling>(rows)), memory, rule, range_of(rows));
  } else {
    sort_and_merge<Tiling, RowGrid<Tiling>>(run, memory, rule, rows, rows.length);
  }
}

template <typename Run, typename Memory, typename Rule>
void tiled_sort(Run& run, Memory memory, Rule rule, PitchedRows rows) {
  if (rows.count == 0) return;
  with_tiling<Memory, Rule>(
      rows, [&](auto tiling) { sort_rows_with<decltype(tiling)>(run, memory, rule, rows); });
}

template <typename Run, typename Memory, typename Rule, typename Range>
void tiled_sort(Run& run, Memory memory, Rule rule, Range segments) {
  using Large = typename Tiles<Memory, Rule>::Large;
  sort_short_segments_with<Large>(run, memory, rule, segments);
  const Range long_ones = with_lengths(segments, Large::size, SIZE_MAX);
  if (long_ones.count == 0) return;
  sort_and_merge<Large, LongSegmentGrid<Large, Range>>(run, memory, rule, long_ones,
                                                       long_ones.longest);
}

}  // namespace hipladder::detail
