#pragma once

#include <vector>

#include "common/device_info.hpp"

namespace hipladder {

/// The visible devices. Throws a no_device Error if there are none.
std::vector<DeviceInfo> hip_devices();

/// Makes device `index` the calling thread's current one. Throws if this program cannot run on it.
DeviceInfo use_hip_device(unsigned index);

}  // namespace hipladder
