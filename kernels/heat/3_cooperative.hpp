// Rung 3: one launch makes all the steps, with a barrier for the whole grid between them.
#pragma once

#if !defined(__HIP_CPU_RT__)
#include <hip/hip_cooperative_groups.h>
#endif

#include <algorithm>

#include "kernels/heat/2_wide.hpp"

namespace hipladder::heat {

#if !defined(__HIP_CPU_RT__)
inline constexpr bool has_cooperative_groups = true;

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

/// Whether the current device and its driver can.
inline bool can_launch_cooperatively() {
  return detail::device_attribute(hipDeviceAttributeCooperativeLaunch) != 0;
}

#else
inline constexpr bool has_cooperative_groups = false;

void step_in_one_launch(HipSample& gpu, Job& job);

inline bool can_launch_cooperatively() { return false; }
#endif

}  // namespace hipladder::heat
