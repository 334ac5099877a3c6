// Rung 2: a thread sums many paths, and a wave sums its threads, before any atomic.
#pragma once

#include "kernels/monte_carlo/1_naive.hpp"

namespace hipladder::monte_carlo {

/// Adds `walk(path)` of every path to the totals. Call it from every thread of the grid.
template <typename Walk>
__device__ void sum_paths(const Job& job, Walk walk) {
  Sums sums{};
  for (std::size_t path = global_index(); path < job.paths; path += grid_size()) {
    const Sums payoffs = walk(path);
    HIPLADDER_UNROLL
    for (int sum = 0; sum < sum_count; ++sum) sums.at[sum] += payoffs.at[sum];
  }

  HIPLADDER_UNROLL
  for (Total& sum : sums.at) {
    for (unsigned half = wave_size() / 2; half > 0; half /= 2) sum += shuffle_xor(sum, half);
  }
  if (threadIdx.x % wave_size() == 0) add_to_totals(job, sums);
}

static __global__ void sum_stored(Job job, const float* normals) {
  sum_paths(job, [&](std::size_t path) { return walk_stored(job, normals, path); });
}

inline void price_reduced(HipSample& gpu, Job& job) {
  gpu.zero(job.totals, sum_count);
  gpu.launch(store_normals, blocks_for(job.paths), default_block, 0, job, gpu.scratch<float>());
  gpu.launch(sum_stored, job.blocks, default_block, 0, job, gpu.scratch<float>());
}

}  // namespace hipladder::monte_carlo
