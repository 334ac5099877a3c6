#pragma once

#include <vector>

#include "common/device_info.hpp"
#include "common/memory_need.hpp"

namespace hipladder {

/// The visible devices. Throws a no_device Error if there are none.
std::vector<DeviceInfo> hip_devices();

/// Makes device `index` the calling thread's current one. Throws if this program cannot run on it.
DeviceInfo use_hip_device(unsigned index);

DeviceMemory hip_device_memory(unsigned index);

}  // namespace hipladder
