#pragma once

#include <cstddef>

#include "common/hip/hip_sample.hpp"

namespace hipladder::heat {

/// The share of a difference in temperature that flows between two cells in one step.
inline constexpr float rate = 0.2F;

/// Cell (x, y) is at y * pitch + x in both arrays. All round the plate lie ghost cells, which stay
/// at zero: a row above, a row below, and the rest of each row up to `pitch`.
struct Plate {
  int width;
  int height;
  std::ptrdiff_t pitch;
  float* now;
  float* next;
};

struct SecondDevice;

/// A rung swaps `now` and `next` as it goes, and leaves its result in `now`.
struct Job {
  Plate plate;
  int steps;
  const SecondDevice* second;  ///< For the last rung.
};

}  // namespace hipladder::heat
