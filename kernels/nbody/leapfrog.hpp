// What every rung shares: the steps in time. The rungs differ in the kernel that sums the pulls.
#pragma once

#include "kernels/grid.hpp"
#include "kernels/nbody/job.hpp"

namespace hipladder::nbody {

__device__ inline void add_scaled(Vector& sum, Vector term, float factor = 1) {
  sum.x += factor * term.x;
  sum.y += factor * term.y;
  sum.z += factor * term.z;
}

static __global__ void drift(Job job, float time) {
  const std::size_t i = global_index();
  if (i >= job.count) return;
  job.bodies[i].x += time * job.velocities[i].x;
  job.bodies[i].y += time * job.velocities[i].y;
  job.bodies[i].z += time * job.velocities[i].z;
}

/// Each kick falls in the middle of its step, so the first and the last drift are half as long.
template <void (*kick)(Job), unsigned bodies_per_thread = 1>
void leapfrog(HipSample& gpu, Job& job) {
  const unsigned drift_blocks = blocks_for(job.count);
  const unsigned kick_blocks = blocks_for(job.count, bodies_per_thread * default_block);
  gpu.launch(drift, drift_blocks, default_block, 0, job, time_step / 2);
  for (unsigned step = 1; step <= job.steps; ++step) {
    gpu.launch(kick, kick_blocks, default_block, 0, job);
    const float time = step < job.steps ? time_step : time_step / 2;
    gpu.launch(drift, drift_blocks, default_block, 0, job, time);
  }
}

}  // namespace hipladder::nbody
