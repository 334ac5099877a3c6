#pragma once

#include <hip/hip_runtime_api.h>

#include "device.hpp"

namespace hipladder::cpu {

/// Finds the device that `stream` works on; for the null stream, the calling thread's device.
hipError_t find_device(hipStream_t stream, Device*& device);

}  // namespace hipladder::cpu
