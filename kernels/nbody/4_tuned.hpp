// Rung 4: a thread keeps several bodies in registers, so each load from the tile serves them all.
#pragma once

#include "kernels/nbody/3_tiled.hpp"

namespace hipladder::nbody {

/// More would save more loads, but leave fewer waves to fill the device.
inline constexpr unsigned own_bodies = 4;

__device__ inline void add_tile(Vector (&sums)[own_bodies], const Body (&own)[own_bodies],
                                const Body* tile) {
  constexpr unsigned unrolled = 16;
  Vector tile_sums[own_bodies] = {};
  for (unsigned first = 0; first < default_block; first += unrolled) {
    HIPLADDER_UNROLL
    for (unsigned j = 0; j < unrolled; ++j) {
      const Body other = tile[first + j];
      HIPLADDER_UNROLL
      for (unsigned b = 0; b < own_bodies; ++b) add_pull(tile_sums[b], own[b], other);
    }
  }
  HIPLADDER_UNROLL
  for (unsigned b = 0; b < own_bodies; ++b) add_scaled(sums[b], tile_sums[b]);
}

static __global__ void __launch_bounds__(default_block, 1) kick_several(Job job) {
  __shared__ Body tile[default_block];
  const auto index_of = [](unsigned b) {
    return (blockIdx.x * own_bodies + b) * default_block + threadIdx.x;
  };
  Body own[own_bodies];
  HIPLADDER_UNROLL
  for (unsigned b = 0; b < own_bodies; ++b) own[b] = body_at(job, index_of(b));

  Vector sums[own_bodies] = {};
  for (unsigned first = 0; first < job.count; first += default_block) {
    tile[threadIdx.x] = body_at(job, first + threadIdx.x);
    __syncthreads();
    add_tile(sums, own, tile);
    __syncthreads();
  }

  HIPLADDER_UNROLL
  for (unsigned b = 0; b < own_bodies; ++b) {
    if (index_of(b) < job.count) add_scaled(job.velocities[index_of(b)], sums[b], time_step);
  }
}

}  // namespace hipladder::nbody
