// Rung 2: up a tree and down again. That is 2n additions, but twice the steps.
#pragma once

#include "kernels/grid.hpp"

namespace hipladder::prefix_sum {

__device__ inline unsigned blelloch(unsigned number) {
  __shared__ unsigned tree[default_block];
  const unsigned thread = threadIdx.x;
  tree[thread] = number;

  // Up-sweep: the last element of each run of 2, then of 4, and so on, becomes that run's total.
  for (unsigned half = 1; half < default_block; half *= 2) {
    __syncthreads();
    const unsigned last = (thread + 1) * 2 * half - 1;
    if (last < default_block) tree[last] += tree[last - half];
  }

  // Down-sweep: a run's last element becomes the run's prefix, the sum of all earlier numbers.
  // The left half inherits that prefix, and the right half adds the left half's total to it.
  if (thread == 0) tree[default_block - 1] = 0;
  for (unsigned half = default_block / 2; half > 0; half /= 2) {
    const unsigned last = (thread + 1) * 2 * half - 1;
    if (last < default_block) {
      const unsigned left_total = tree[last - half];
      tree[last - half] = tree[last];
      tree[last] += left_total;
    }
    __syncthreads();
  }
  return tree[thread] + number;
}

}  // namespace hipladder::prefix_sum
