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
    Vector tile_sum{0, 0, 0};  // A weak pull would vanish if it were added to the large `sum`.
    for (const Body& other : tile) add_pull(tile_sum, own, other);
    add_scaled(sum, tile_sum);
    __syncthreads();
  }
  if (i < job.count) add_scaled(job.velocities[i], sum, time_step);
}

}  // namespace hipladder::nbody
