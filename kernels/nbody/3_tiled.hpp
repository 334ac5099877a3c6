// Rung 3: a block loads the other bodies into shared memory, one tile at a time.
#pragma once

#include "kernels/nbody/2_rsqrt.hpp"

namespace hipladder::nbody {

/// Past the end is a body with no mass, which pulls nothing. So every tile is full.
__device__ inline Body body_at(const Job& job, std::size_t i) {
  return i < job.count ? job.bodies[i] : Body{0, 0, 0, 0};
}

static __global__ void kick_by_tiles(Job job) {
  __shared__ Body tile[default_block];
  const std::size_t i = global_index();
  const Body own = body_at(job, i);

  Vector sum{0, 0, 0};
  for (unsigned first = 0; first < job.count; first += default_block) {
    tile[threadIdx.x] = body_at(job, first + threadIdx.x);
    __syncthreads();
    for (const Body& other : tile) add_pull(sum, own, other);
    __syncthreads();
  }
  if (i < job.count) kick(job.velocities[i], sum);
}

}  // namespace hipladder::nbody
