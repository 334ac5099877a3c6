// Launches a plan's kernels.
#pragma once

#include <hipladder/detail/kernels.hpp>
#include <hipladder/detail/plan.hpp>
#include <hipladder/detail/tile_table.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Shape, typename Memory, typename Rule, typename Grid>
hipError_t launch_sort(Memory memory, Rule rule, Grid grid, hipStream_t stream) {
  static_assert(Shape::shared_bytes <= platform_shared_bytes);
  return launch(sort_tiles<Shape, Memory, Rule, Grid>,
                {grid.blocks(), Shape::threads, Shape::shared_bytes, Sync::none}, stream, memory,
                rule, grid);
}

/// Sorts `lists`, none longer than `longest`, with one shape of tile.
template <typename Shape, typename Grid, typename Memory, typename Rule, typename Lists>
hipError_t follow_plan(Memory memory, Rule rule, Lists lists, std::size_t longest,
                       hipStream_t stream) {
  TileLaunch next = Plan<Shape>::first();
  hipError_t status = launch_sort<Shape>(memory, rule, Grid(lists, next), stream);
  if constexpr (Shape::reach == Reach::many_launches) {
    const unsigned stages = network::stage_count(longest);
    while (status == hipSuccess &&
           (next = Plan<Shape>::after(next, stages)).work != TileWork::done) {
      const Grid grid(lists, next);
      const auto kernel = with_merge<Shape>(
          next, [](auto merge) { return merge_tiles<Shape, decltype(merge), Memory, Rule, Grid>; });
      status = launch(kernel,
                      {grid.blocks(), Shape::threads, Shape::shared_bytes, Sync::after_own_launch},
                      stream, memory, rule, grid, unsigned{next.far_bit});
    }
  }
  return status;
}

template <typename Shape>
constexpr std::size_t launch_count(std::size_t longest) {
  if (Shape::reach == Reach::one_launch) return 1;
  std::size_t launches = 0;
  for (TileLaunch next = Plan<Shape>::first(); next.work != TileWork::done;
       next = Plan<Shape>::after(next, network::stage_count(longest))) {
    ++launches;
  }
  return launches;
}

template <typename Shape, typename Memory, typename Rule>
hipError_t sort_rows_with(Memory memory, Rule rule, Rows rows, hipStream_t stream) {
  if constexpr (Shape::reach == Reach::one_launch) {
    return launch(
        sort_and_merge_tiles<Shape, Memory, Rule>,
        {padded_tiles<Shape>(rows), Shape::threads, Shape::shared_bytes, Sync::whole_grid}, stream,
        memory, rule, rows.length);
  } else {
    return follow_plan<Shape, RowGrid<Shape>>(memory, rule, rows, rows.length, stream);
  }
}

template <typename Memory, typename Rule>
hipError_t tiled_sort(Memory memory, Rule rule, Rows rows, hipStream_t stream) {
  return with_tile_shape<Memory, Rule>(rows, [&](auto shape) {
    return sort_rows_with<decltype(shape)>(memory, rule, rows, stream);
  });
}

template <typename Memory, typename Rule>
hipError_t tiled_sort(Memory memory, Rule rule, SegmentRange segments, hipStream_t stream) {
  using Tiny = typename Tiles<Memory, Rule>::Tiny;
  using Large = typename Tiles<Memory, Rule>::Large;

  SegmentRange short_ones = segments;
  short_ones.longest = at_most(segments.longest, Tiny::size);
  const hipError_t status = launch_sort<Tiny>(memory, rule, ShortSegmentGrid{short_ones}, stream);
  if (status != hipSuccess || segments.longest <= Tiny::size) return status;

  segments.shortest = Tiny::size;
  return follow_plan<Large, LongSegmentGrid<Large>>(memory, rule, segments, segments.longest,
                                                    stream);
}

}  // namespace hipladder::detail
