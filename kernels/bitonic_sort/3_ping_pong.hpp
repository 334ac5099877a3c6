// Rung 3: gather only, as a pixel shader must. A thread may read anywhere on one surface, but
// writes only its own cell of another, and the two surfaces swap roles after each pass.
#pragma once

#include <hipladder/network.hpp>
#include <hipladder/order.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "kernels/bitonic_sort/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::bitonic {

/// The keys fill the surface row by row. Indices are integers, as a float cannot count past 2^24.
template <typename Key>
__global__ void gather_pass(const Key* from, Key* to, std::size_t width, std::size_t length,
                            std::size_t run, std::size_t distance, bool increasing) {
  const std::size_t x = global_index();
  if (x >= width) return;

  // A surface may have more rows than a grid can, so the grid steps down it.
  const std::size_t first_y = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  const std::size_t grid_rows = std::size_t{gridDim.y} * blockDim.y;
  for (std::size_t own = first_y * width + x; own < length; own += grid_rows * width) {
    // The two threads of a pair make the very same comparison, and keep one key each. If one took a
    // min and the other a max, both could pick the same key when the keys tie or are NaN.
    Key left = from[own & ~distance];
    Key right = from[own | distance];
    const bool backwards = (own & run) != 0;
    compare_exchange(left, right, increasing != backwards);
    to[own] = (own & distance) == 0 ? left : right;
  }
}

template <typename Key>
std::size_t second_surface(const Job<Key>& job) {
  return job.length * sizeof(Key);
}

template <typename Key>
void sort_by_ping_pong(HipSample& gpu, Job<Key>& job) {
  constexpr unsigned max_grid_rows = 65535;
  const std::size_t width = job.surface_width;
  const std::size_t height = (job.length + width - 1) / width;

  // Blocks are as wide as they can be, because neighbours in x are neighbours in memory.
  const unsigned block_width = std::min<std::size_t>(network::padded_length(width), default_block);
  const dim3 block(block_width, default_block / block_width);
  const dim3 grid(blocks_for(width, block.x), std::min(blocks_for(height, block.y), max_grid_rows));

  Key* other = gpu.scratch<Key>();
  for (unsigned stage = 0; std::size_t{1} << stage < job.length; ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) {
      const std::size_t run = std::size_t{2} << stage;
      gpu.launch(gather_pass<Key>, grid, block, 0, job.keys, other, width, job.length, run,
                 run >> (pass + 1), job.increasing);
      std::swap(job.keys, other);
      job.after_pass(stage, pass);
    }
  }
}

}  // namespace hipladder::bitonic
