// Rung 2: a wave for each 16 x 16 elements of the product. Every lane fetches just the elements
// that the matrix instruction expects of it.
#pragma once

#include "kernels/grid.hpp"
#include "kernels/matrix_cores/instruction.hpp"
#include "kernels/matrix_cores/job.hpp"

namespace hipladder::matrix_cores {

/// Zeros outside the matrix add nothing to a sum.
__device__ inline __half element(const __half* matrix, unsigned rows, unsigned k, unsigned row,
                                 unsigned term) {
  if (row >= rows || term >= k) return __float2half(0);
  return matrix[row * k + term];
}

template <typename Core>
__device__ void store_sums(const Matrices& job, const Accumulator<Core>& sums, unsigned top,
                           unsigned left) {
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < Core::sums; ++i) {
    const Place place = Core::of_sum(threadIdx.x % Core::lanes, i);
    const unsigned row = top + place.row;
    const unsigned column = left + place.column;
    if (row < job.m && column < job.n) job.output[row * job.n + column] = sums.at[i];
  }
}

/// A block is one wave.
template <typename Core>
__global__ void multiply_fragments(Matrices job) {
  const unsigned top = blockIdx.y * side;
  const unsigned left = blockIdx.x * side;

  Accumulator<Core> sums{};
  for (unsigned start = 0; start < job.k; start += side) {
    Fragment<Core> a;
    Fragment<Core> b;
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Core::inputs; ++i) {
      const Place place = Core::of_input(threadIdx.x, i);
      a.at[i] = element(job.a, job.m, job.k, top + place.row, start + place.column);
      b.at[i] = element(job.b, job.n, job.k, left + place.row, start + place.column);
    }
    multiply_add(a, b, sums);
  }
  store_sums(job, sums, top, left);
}

inline void multiply_by_waves(HipSample& gpu, Job& job) {
  const dim3 grid(blocks_for(job.n, side), blocks_for(job.m, side));
  gpu.launch(multiply_fragments<NativeCore>, grid, job.wave_size, 0, job);
}

}  // namespace hipladder::matrix_cores
