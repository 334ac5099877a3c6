// What every rung shares: the steps in time. The rungs differ in the kernel that sums the pulls.
#pragma once

#include "kernels/grid.hpp"
#include "kernels/nbody/job.hpp"

namespace hipladder::nbody {

static __global__ void drift(Job job, float time) {
  const std::size_t i = global_index();
  if (i >= job.count) return;
  job.bodies[i].x += job.velocities[i].x * time;
  job.bodies[i].y += job.velocities[i].y * time;
  job.bodies[i].z += job.velocities[i].z * time;
}

__device__ inline void kick(Vector& velocity, Vector acceleration) {
  velocity.x += acceleration.x * time_step;
  velocity.y += acceleration.y * time_step;
  velocity.z += acceleration.z * time_step;
}

/// Each kick falls in the middle of its step, so the first and the last drift are half as long.
template <void (*kick_all)(Job), unsigned bodies_per_thread = 1, unsigned block = default_block>
void leapfrog(HipSample& gpu, Job& job) {
  const unsigned drift_blocks = blocks_for(job.count);
  gpu.launch(drift, drift_blocks, default_block, 0, job, time_step / 2);
  for (unsigned step = 1; step <= job.steps; ++step) {
    gpu.launch(kick_all, blocks_for(job.count, bodies_per_thread * block), block, 0, job);
    const float time = step < job.steps ? time_step : time_step / 2;
    gpu.launch(drift, drift_blocks, default_block, 0, job, time);
  }
}

}  // namespace hipladder::nbody
