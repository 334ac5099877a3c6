#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>

namespace hipladder::cpu {

struct Device {
  const int wave_size;

  /// As on a GPU, a kernel's failure waits here for the next call that synchronises.
  std::atomic<hipError_t> kernel_failure{hipSuccess};

  hipError_t synchronize() { return record(kernel_failure.exchange(hipSuccess)); }
};

/// The calling thread's device, or null if none is visible.
Device* current_device();

}  // namespace hipladder::cpu
