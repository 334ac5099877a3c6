// Rung 4: where the filter is a column times a row, filter across and then down. A pixel of a 5 x 5
// filter then takes 5 + 5 products, and those of the halo, in place of 25.
#pragma once

#include "kernels/convolution/3_halo.hpp"

namespace hipladder::convolution {

static __global__ void filter_across_then_down(Job job) {
  __shared__ Tile tile;
  __shared__ float across[block_height + 2 * max_radius][block_width];
  load_with_halo(job, tile);

  const int taps = 2 * job.radius + 1;
  const unsigned x = threadIdx.x;
  // The halo's rows too, as the second pass reads them.
  for (int y = static_cast<int>(threadIdx.y); y < block_height + taps - 1; y += block_height) {
    float sum = 0;
    for (int i = 0; i < taps; ++i) sum += weights_across[i] * tile[y][x + i];
    across[y][x] = sum;
  }
  __syncthreads();

  if (grid_x() >= job.width || grid_y() >= job.height) return;
  float sum = 0;
  for (int j = 0; j < taps; ++j) sum += weights_down[j] * across[threadIdx.y + j][x];
  job.output[index_of(job, grid_x(), grid_y())] = sum;
}

}  // namespace hipladder::convolution
