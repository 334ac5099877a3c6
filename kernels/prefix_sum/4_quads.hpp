// Rung 4: each thread takes four numbers, by one wide load, and sums them on its own. A block's
// scan then serves four times as many numbers.
#pragma once

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/prefix_sum/3_wave.hpp"
#include "kernels/prefix_sum/job.hpp"
#include "kernels/prefix_sum/levels.hpp"
#include "kernels/quad.hpp"

namespace hipladder::prefix_sum {

inline constexpr unsigned tile_length = 4 * default_block;

__device__ inline Quad<unsigned> add_to_each(Quad<unsigned> quad, unsigned amount) {
  for (unsigned& number : quad.at) number += amount;
  return quad;
}

/// Each thread of a block passes one quad, and gets the tile's prefix sums at its four numbers.
__device__ inline Quad<unsigned> scan_tile(Quad<unsigned> quad) {
  for (unsigned i = 1; i < 4; ++i) quad.at[i] += quad.at[i - 1];
  const unsigned earlier_threads = scan_by_waves(quad.at[3]) - quad.at[3];
  return add_to_each(quad, earlier_threads);
}

static __global__ void scan_tiles(Job job, unsigned* tile_totals) {
  const std::size_t first = 4 * global_index();
  const Quad<unsigned> sums = scan_tile(load_quad(job.numbers, first, job.length));
  store_quad(job.output, first, job.length, sums);
  if (threadIdx.x == default_block - 1) tile_totals[blockIdx.x] = sums.at[3];
}

static __global__ void add_earlier_tiles(Job job, const unsigned* scanned_totals) {
  if (blockIdx.x == 0) return;
  const std::size_t first = 4 * global_index();
  const Quad<unsigned> sums = load_quad(job.output, first, job.length);
  store_quad(job.output, first, job.length, add_to_each(sums, scanned_totals[blockIdx.x - 1]));
}

/// The totals are so few that the previous rung may scan them.
inline void scan_by_quads(HipSample& gpu, Job& job) {
  const unsigned tiles = blocks_for(job.length, tile_length);
  auto* const totals = gpu.scratch<unsigned>();
  gpu.launch(scan_tiles, tiles, default_block, 0, job, totals);
  if (tiles <= 1) return;
  scan_level<scan_by_waves>(gpu, {tiles, totals, totals}, totals + tiles);
  gpu.launch(add_earlier_tiles, tiles, default_block, 0, job, totals);
}

inline std::size_t totals_of_tiles(const Job& job) {
  const unsigned tiles = blocks_for(job.length, tile_length);
  return tiles * sizeof(unsigned) + totals_of_all_levels({tiles, nullptr, nullptr});
}

}  // namespace hipladder::prefix_sum
