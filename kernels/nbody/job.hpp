#pragma once

#include "common/hip/hip_sample.hpp"

namespace hipladder::nbody {

inline constexpr float time_step = 1.0F / 128;

/// No two bodies count as nearer than this, which keeps every pull finite.
inline constexpr float softening = 1.0F / 8;

/// Its alignment lets one wide load fetch it.
struct alignas(16) Body {
  float x, y, z, mass;
};

struct Vector {
  float x, y, z;
};

struct Job {
  unsigned count;
  unsigned steps;
  Body* bodies;
  Vector* velocities;
};

}  // namespace hipladder::nbody
