// Rung 2: a block walks along k with a tile of each matrix in shared memory. What it loads from
// global memory is used 16 times.
#pragma once

#include "kernels/matrix_multiply/1_naive.hpp"

namespace hipladder::matrix_multiply {

/// Zeros outside the matrix add nothing to a sum, so a tile that hangs over the edge is no special
/// case.
__device__ inline float element(const float* matrix, unsigned rows, unsigned columns, unsigned row,
                                unsigned column) {
  return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

static __global__ void multiply_tiles(Matrices job) {
  __shared__ float tile_a[block_side][block_side];
  __shared__ float tile_b[block_side][block_side];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const unsigned column = blockIdx.x * block_side + x;
  const unsigned row = blockIdx.y * block_side + y;

  float sum = 0;
  for (unsigned start = 0; start < job.k; start += block_side) {
    tile_a[y][x] = element(job.a, job.m, job.k, row, start + x);
    tile_b[y][x] = element(job.b, job.k, job.n, start + y, column);
    __syncthreads();  // The tiles are whole.
    for (unsigned i = 0; i < block_side; ++i) sum += tile_a[y][i] * tile_b[i][x];
    __syncthreads();  // Nobody reads them any more.
  }
  if (row < job.m && column < job.n) job.output[row * job.n + column] = sum;
}

}  // namespace hipladder::matrix_multiply
