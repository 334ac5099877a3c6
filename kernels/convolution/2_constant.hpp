// Rung 2: the weights in constant memory, whose cache hands one word to a whole wave at once.
#pragma once

#include "kernels/convolution/plane.hpp"

namespace hipladder::convolution {

// The host fills these in with hipMemcpyToSymbol.
static __constant__ float square_weights[max_taps * max_taps];
static __constant__ float weights_across[max_taps];
static __constant__ float weights_down[max_taps];

static __global__ void filter_with_constants(Job job) {
  const int x = grid_x();
  const int y = grid_y();
  if (x >= job.width || y >= job.height) return;

  int tap = 0;  // The same in every lane, which is what constant memory needs.
  float sum = 0;
  for (int dy = -job.radius; dy <= job.radius; ++dy) {
    for (int dx = -job.radius; dx <= job.radius; ++dx) {
      sum += square_weights[tap++] * job.input[index_of(job, x + dx, y + dy)];
    }
  }
  job.output[index_of(job, x, y)] = sum;
}

}  // namespace hipladder::convolution
