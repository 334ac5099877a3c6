// Rung 3: Hillis and Steele's scan within each wave, by shuffles. Only the waves' totals go through
// shared memory, behind one barrier.
#pragma once

#include <hipladder/platform.hpp>

#include "kernels/grid.hpp"

namespace hipladder::prefix_sum {

/// Scans each of `sums` across the wave. Several scans at once hide each other's latency.
template <unsigned count>
__device__ void scan_wave(unsigned (&sums)[count]) {
  const unsigned lane = threadIdx.x % wave_size();
  for (unsigned distance = 1; distance < wave_size(); distance *= 2) {
    HIPLADDER_UNROLL
    for (unsigned& sum : sums) {
      // Outside the `if`, because every lane must take part in a shuffle.
      const unsigned earlier = __shfl_up(sum, distance);
      if (lane >= distance) sum += earlier;
    }
  }
}

__device__ inline unsigned scan_by_waves(unsigned number) {
  unsigned sum[] = {number};
  scan_wave(sum);

  __shared__ unsigned wave_totals[default_block / narrowest_wave];
  const unsigned wave = threadIdx.x / wave_size();
  if (threadIdx.x % wave_size() == wave_size() - 1) wave_totals[wave] = sum[0];
  __syncthreads();

  for (unsigned earlier = 0; earlier < wave; ++earlier) sum[0] += wave_totals[earlier];
  return sum[0];
}

}  // namespace hipladder::prefix_sum
