// Rung 3: a thread sums many paths, and a wave sums its threads, before any atomic.
#pragma once

#include "kernels/monte_carlo/2_fused.hpp"

namespace hipladder::monte_carlo {

template <typename Words, typename Math>
__global__ void walk_many_each(Job job) {
  Sums sums{};
  for (std::size_t path = global_index(); path < job.paths; path += grid_size()) {
    const Sums payoffs = walk<Words, Math>(job, path);
    HIPLADDER_UNROLL
    for (int sum = 0; sum < sum_count; ++sum) sums.at[sum] += payoffs.at[sum];
  }

  HIPLADDER_UNROLL
  for (Total& sum : sums.at) {
    for (unsigned half = wave_size() / 2; half > 0; half /= 2) sum += shuffle_xor(sum, half);
  }
  if (threadIdx.x % wave_size() == 0) add_to_totals(job, sums);
}

template <typename Words, typename Math>
void price_reduced(HipSample& gpu, Job& job) {
  gpu.zero(job.totals, sum_count);
  gpu.launch(walk_many_each<Words, Math>, job.blocks, default_block, 0, job);
}

}  // namespace hipladder::monte_carlo
