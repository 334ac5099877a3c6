// Rung 1: a thread for each cell, and a launch for each step.
#pragma once

#include <utility>

#include "kernels/grid.hpp"
#include "kernels/heat/job.hpp"

namespace hipladder::heat {

inline constexpr int block_width = 64;
inline constexpr int block_height = 4;

__device__ inline float stepped(float centre, float north, float south, float west, float east) {
  return centre + rate * (north + south + west + east - 4 * centre);
}

static __global__ void step_cells(Plate plate) {
  const int x = static_cast<int>(blockIdx.x * block_width + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * block_height + threadIdx.y);
  if (x >= plate.width || y >= plate.height) return;

  const float* const cell = plate.now + y * plate.pitch + x;
  plate.next[y * plate.pitch + x] =
      stepped(cell[0], cell[-plate.pitch], cell[plate.pitch], cell[-1], cell[1]);
}

inline void step_by_cells(HipSample& gpu, Job& job) {
  Plate& plate = job.plate;
  const dim3 grid(blocks_for(plate.width, block_width), blocks_for(plate.height, block_height));
  for (int step = 0; step < job.steps; ++step) {
    gpu.launch(step_cells, grid, dim3(block_width, block_height), 0, plate);
    std::swap(plate.now, plate.next);
  }
}

}  // namespace hipladder::heat
