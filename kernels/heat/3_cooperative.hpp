// Rung 3: one launch makes all the steps, with a barrier for the whole grid between them.
#pragma once

#include <algorithm>

#include "kernels/heat/2_wide.hpp"
#include "kernels/runtime_features.hpp"

namespace hipladder::heat {

static __global__ void step_together(Plate plate, int steps, dim3 patches) {
  const auto grid = cooperative_groups::this_grid();
  for (int step = 0; step < steps; ++step) {
    for (unsigned patch = blockIdx.x; patch < patches.x * patches.y; patch += gridDim.x) {
      step_quad(plate, patch % patches.x, patch / patches.x);
    }
    grid.sync();
    float* const written = plate.next;
    plate.next = plate.now;
    plate.now = written;
  }
}

inline void step_in_one_launch(HipSample& gpu, Job& job) {
  // A block that waits keeps its place, so all the blocks must fit on the device at once.
  int blocks_per_unit = 0;
  HIP_CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_unit, step_together,
                                                         block_width * block_height, 0));
  dim3 patches = patches_of(job.plate);
  const unsigned blocks = std::min(patches.x * patches.y, blocks_per_unit * gpu.compute_units());

  void* arguments[] = {&job.plate, &job.steps, &patches};
  const hipError_t status = hipLaunchCooperativeKernel(
      step_together, blocks, dim3(block_width, block_height), arguments, 0, gpu.stream().get());
  gpu.launched(status, 1);
  if (job.steps % 2 == 1) std::swap(job.plate.now, job.plate.next);
}

}  // namespace hipladder::heat
