// Rung 1: a thread for each body, and Newton's law as a textbook writes it.
#pragma once

#include <cmath>

#include "kernels/nbody/leapfrog.hpp"

namespace hipladder::nbody {

static __global__ void kick_by_division(Job job) {
  const std::size_t i = global_index();
  if (i >= job.count) return;

  const Body own = job.bodies[i];
  Vector sum{0, 0, 0};
  for (unsigned j = 0; j < job.count; ++j) {
    const Body other = job.bodies[j];
    const Vector to{other.x - own.x, other.y - own.y, other.z - own.z};
    const float distance = sqrtf(softening * softening + to.x * to.x + to.y * to.y + to.z * to.z);
    add_scaled(sum, to, other.mass / (distance * distance * distance));
  }
  add_scaled(job.velocities[i], sum, time_step);
}

}  // namespace hipladder::nbody
