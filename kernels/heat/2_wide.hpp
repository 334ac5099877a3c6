// Rung 2: a thread has four cells of a row, which it loads and stores in one piece.
#pragma once

#include "kernels/heat/1_naive.hpp"
#include "kernels/quad.hpp"

namespace hipladder::heat {

/// Steps the thread's four cells in the patch that lies so far `across` and `down`.
__device__ inline void step_quad(const Plate& plate, unsigned across, unsigned down) {
  const int x = 4 * static_cast<int>(across * block_width + threadIdx.x);
  const int y = static_cast<int>(down * block_height + threadIdx.y);
  if (x >= plate.width || y >= plate.height) return;

  const float* const first = plate.now + y * plate.pitch + x;
  const Quad<float> north = load_quad(first - plate.pitch);
  const Quad<float> own = load_quad(first);
  const Quad<float> south = load_quad(first + plate.pitch);
  const float row[] = {first[-1], own.at[0], own.at[1], own.at[2], own.at[3], first[4]};

  Quad<float> result;
  HIPLADDER_UNROLL
  for (int i = 0; i < 4; ++i) {
    result.at[i] = stepped(row[i + 1], north.at[i], south.at[i], row[i], row[i + 2]);
  }
  store_quad(plate.next + y * plate.pitch, x, plate.width, result);  // It spares the ghost cells.
}

static __global__ void step_quads(Plate plate) { step_quad(plate, blockIdx.x, blockIdx.y); }

/// A patch is one block's cells.
inline dim3 patches_of(const Plate& plate) {
  return {blocks_for(plate.width, 4 * block_width), blocks_for(plate.height, block_height)};
}

inline void step_by_quads(HipSample& gpu, Job& job) {
  for (int step = 0; step < job.steps; ++step) {
    gpu.launch(step_quads, patches_of(job.plate), dim3(block_width, block_height), 0, job.plate);
    std::swap(job.plate.now, job.plate.next);
  }
}

}  // namespace hipladder::heat
