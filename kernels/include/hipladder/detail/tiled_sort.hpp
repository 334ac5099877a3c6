// Launches a plan's kernels.
#pragma once

#include <hipladder/detail/kernels.hpp>
#include <hipladder/detail/plan.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Memory, typename Rule>
using TileKernel = void (*)(Memory, Rule, Rows, TileLaunch);

/// A far launch always leaves more than `line_bits` to the turn that follows.
template <typename Shape, typename Memory, typename Rule, unsigned Near = Shape::line_bits + 1>
TileKernel<Memory, Rule> turn_kernel([[maybe_unused]] unsigned near_bits) {
  if constexpr (Near + 1 < Shape::tile_bits) {
    if (near_bits > Near) return turn_kernel<Shape, Memory, Rule, Near + 1>(near_bits);
  }
  return merge_tiles<Shape, Near, Near, true, Memory, Rule>;
}

template <typename Shape, typename Memory, typename Rule>
TileKernel<Memory, Rule> kernel_for([[maybe_unused]] TileLaunch launch) {
  if constexpr (Shape::merges) {
    switch (launch.work) {
      case TileWork::open:
        return merge_tiles<Shape, 0, Shape::line_bits, true, Memory, Rule>;
      case TileWork::disperse:
        return merge_tiles<Shape, 0, Shape::line_bits, false, Memory, Rule>;
      case TileWork::turn:
        return turn_kernel<Shape, Memory, Rule>(launch.near_bits);
      case TileWork::close:
        return merge_tiles<Shape, Shape::tile_bits, Shape::tile_bits, false, Memory, Rule>;
      case TileWork::sort:
        break;
    }
  }
  return sort_tiles<Shape, Memory, Rule>;
}

template <typename Shape>
std::size_t block_count(Rows rows, TileLaunch launch) {
  if (launch.work == TileWork::sort && launch.is_last) {
    return divide_rounding_up(rows.count, Shape::size >> share_bits<Shape>(launch.bit));
  }
  return rows.count * launch.tiles_per_row;
}

template <typename Shape, typename Memory, typename Rule>
hipError_t tiled_sort(Memory memory, Rule rule, Rows rows, hipStream_t stream) {
  static_assert(Shape::shared_bytes <= platform_shared_bytes);
  hipError_t status = hipSuccess;
  for_each_tile_launch<Shape>(rows.length, [&](TileLaunch next) {
    if (status != hipSuccess) return;
    const LaunchSize size{block_count<Shape>(rows, next), Shape::threads, Shape::shared_bytes};
    status = launch(kernel_for<Shape, Memory, Rule>(next), size, stream, memory, rule, rows, next);
  });
  return status;
}

}  // namespace hipladder::detail
