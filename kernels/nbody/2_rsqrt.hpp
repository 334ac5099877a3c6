// Rung 2: one instruction, the reciprocal square root, replaces a square root and a division.
#pragma once

#include "kernels/nbody/leapfrog.hpp"
#include "kernels/vendor_math.hpp"

namespace hipladder::nbody {

__device__ inline void add_pull(Vector& sum, Body own, Body other) {
  const Vector to{other.x - own.x, other.y - own.y, other.z - own.z};
  const float inverse = fast_rsqrt(softening * softening + to.x * to.x + to.y * to.y + to.z * to.z);
  add_scaled(sum, to, (other.mass * inverse) * (inverse * inverse));
}

static __global__ void kick_by_rsqrt(Job job) {
  const std::size_t i = global_index();
  if (i >= job.count) return;

  const Body own = job.bodies[i];
  Vector sum{0, 0, 0};
  for (unsigned j = 0; j < job.count; ++j) add_pull(sum, own, job.bodies[j]);
  add_scaled(job.velocities[i], sum, time_step);
}

}  // namespace hipladder::nbody
