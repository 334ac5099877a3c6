// Launches a plan's kernels.
#pragma once

#include <hipladder/detail/kernels.hpp>
#include <hipladder/detail/plan.hpp>
#include <hipladder/detail/short_segments.hpp>
#include <hipladder/detail/tile_table.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Tiling, typename Memory, typename Rule, typename Grid>
hipError_t launch_sort(Memory memory, Rule rule, Grid grid, hipStream_t stream) {
  static_assert(Tiling::shared_bytes <= platform_shared_bytes);
  return launch(sort_tiles<Tiling, Memory, Rule, Grid>,
                {grid.blocks(), Tiling::threads, Tiling::shared_bytes, Sync::none}, stream, memory,
                rule, grid);
}

/// One launch, for rows that fit the Large tile.
template <typename Memory, typename Rule>
hipError_t sort_in_large_tiles(Memory memory, Rule rule, PitchedRows rows, hipStream_t stream) {
  using Large = typename Tiles<Memory, Rule>::Large;
  return launch_sort<Large>(memory, rule, RowGrid<Large>(rows, Plan<Large>::first()), stream);
}

/// Sorts `lists`, none longer than `longest`, with one tiling.
template <typename Tiling, typename Grid, typename Memory, typename Rule, typename Lists>
hipError_t follow_plan(Memory memory, Rule rule, Lists lists, std::size_t longest,
                       hipStream_t stream) {
  TileLaunch next = Plan<Tiling>::first();
  hipError_t status = launch_sort<Tiling>(memory, rule, Grid(lists, next), stream);
  if constexpr (Tiling::reach == Reach::many_launches) {
    const unsigned stages = network::stage_count(longest);
    while (status == hipSuccess &&
           (next = Plan<Tiling>::after(next, stages)).work != TileWork::done) {
      const Grid grid(lists, next);
      const auto kernel = with_merge<Tiling>(next, [](auto merge) {
        return merge_tiles<Tiling, decltype(merge), Memory, Rule, Grid>;
      });
      status = launch(
          kernel, {grid.blocks(), Tiling::threads, Tiling::shared_bytes, Sync::after_own_launch},
          stream, memory, rule, grid, unsigned{next.far_bit});
    }
  }
  return status;
}

template <typename Tiling>
constexpr std::size_t launch_count(std::size_t longest) {
  if (Tiling::reach != Reach::many_launches) return 1;
  std::size_t launches = 0;
  for (TileLaunch next = Plan<Tiling>::first(); next.work != TileWork::done;
       next = Plan<Tiling>::after(next, network::stage_count(longest))) {
    ++launches;
  }
  return launches;
}

template <typename Tiling, typename Memory, typename Rule>
hipError_t sort_rows_with(Memory memory, Rule rule, PitchedRows rows, hipStream_t stream) {
  if constexpr (Tiling::reach == Reach::one_launch) {
    return launch(
        sort_and_merge_tiles<Tiling, Memory, Rule>,
        {padded_tiles<Tiling>(rows), Tiling::threads, Tiling::shared_bytes, Sync::whole_grid},
        stream, memory, rule, range_of(rows));
  } else if constexpr (Tiling::reach == Reach::two_tiles) {
    return launch(sort_two_tiles<Tiling, Memory, Rule>,
                  {rows.count, Tiling::threads, Tiling::shared_bytes, Sync::none}, stream, memory,
                  rule, range_of(rows));
  } else {
    return follow_plan<Tiling, RowGrid<Tiling>>(memory, rule, rows, rows.length, stream);
  }
}

template <typename Memory, typename Rule>
hipError_t tiled_sort(Memory memory, Rule rule, PitchedRows rows, hipStream_t stream) {
  return with_tiling<Memory, Rule>(rows, [&](auto tiling) {
    return sort_rows_with<decltype(tiling)>(memory, rule, rows, stream);
  });
}

template <typename Memory, typename Rule, typename Range>
hipError_t tiled_sort(Memory memory, Rule rule, Range segments, hipStream_t stream) {
  using Large = typename Tiles<Memory, Rule>::Large;
  const Range long_ones = with_lengths(segments, Large::size, SIZE_MAX);

  const hipError_t status =
      sort_short_segments_with<Large>(memory, rule, with_lengths(segments, 0, Large::size), stream);
  if (status != hipSuccess || long_ones.count == 0) return status;
  return follow_plan<Large, LongSegmentGrid<Large, Range>>(memory, rule, long_ones,
                                                           long_ones.longest, stream);
}

}  // namespace hipladder::detail
