#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>
#include <string>

#include "limits.hpp"
#include "platforms/host/lasting.hpp"

namespace hipladder::cpu {

struct Device {
  unsigned number;  ///< 0 or 1, whichever devices are visible.
  unsigned wave_size = 0;
  const char* gpu = "";

  /// As on a GPU, a kernel's failure waits here for the next call that synchronises.
  std::atomic<hipError_t> kernel_failure{hipSuccess};

  std::atomic<bool> reaches_peer{false};  ///< Only the checker asks.

  /// By hipLimit_t. None is enforced, and the stack's cannot be raised.
  std::atomic<std::size_t> limits[3]{max_stack_bytes, 1 << 20, 8 << 20};

  [[nodiscard]] std::string name() const {
    return "CPU with " + std::to_string(wave_size) + "-lane waves";
  }
  [[nodiscard]] std::size_t shared_bytes() const { return shared_limit_of(gpu); }
  hipError_t synchronize() { return record(kernel_failure.exchange(hipSuccess)); }
};

/// Until the first HIP call, each source file narrows the devices to those that it was compiled
/// for.
void choose_devices_for(const Bundle& bundle);

struct Devices {
  Device* devices[2] = {};
  int count = 0;
};

/// Those that HSA has as its GPU agents. HIP_VISIBLE_DEVICES chooses among them.
Devices agent_devices();

/// The calling thread's device, or null if none is visible.
Device* current_device();

/// The number by which the program knows a visible device.
int ordinal_of(const Device& device);
hipError_t check_ordinal(int ordinal);

}  // namespace hipladder::cpu
