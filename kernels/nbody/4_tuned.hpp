// Rung 4: a thread keeps several bodies in registers, so each load from the tile serves them all.
#pragma once

#include "kernels/nbody/3_tiled.hpp"

namespace hipladder::nbody {

template <unsigned bodies, unsigned block>
__global__ void __launch_bounds__(block) kick_several(Job job) {
  __shared__ Body tile[block];
  const unsigned i = blockIdx.x * bodies * block + threadIdx.x;
  Body own[bodies];
  Vector sums[bodies] = {};
  HIPLADDER_UNROLL
  for (unsigned b = 0; b < bodies; ++b) own[b] = body_at(job, i + b * block);

  for (unsigned first = 0; first < job.count; first += block) {
    tile[threadIdx.x] = body_at(job, first + threadIdx.x);
    __syncthreads();
    for (const Body other : tile) {
      HIPLADDER_UNROLL
      for (unsigned b = 0; b < bodies; ++b) add_pull(sums[b], own[b], other);
    }
    __syncthreads();
  }

  HIPLADDER_UNROLL
  for (unsigned b = 0; b < bodies; ++b) {
    if (i + b * block < job.count) kick(job.velocities[i + b * block], sums[b]);
  }
}

/// More bodies for each thread mean fewer loads, but also fewer waves to fill the device.
template <unsigned bodies = 4, unsigned block = 256>
void leapfrog_with_several(HipSample& gpu, Job& job) {
  leapfrog<kick_several<bodies, block>, bodies, block>(gpu, job);
}

}  // namespace hipladder::nbody
