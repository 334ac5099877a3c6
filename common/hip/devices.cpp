#include "common/hip/devices.hpp"

#include <fmt/format.h>

#include "common/hip/check.hpp"
#include "platforms/describe.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {

std::vector<DeviceInfo> hip_devices() {
  int count = 0;
  const hipError_t status = hipGetDeviceCount(&count);
  if (status != hipSuccess || count == 0) {
    throw Error(ExitCode::no_device,
                fmt::format("found no device ({}). {}",
                            hipGetErrorName(status == hipSuccess ? hipErrorNoDevice : status),
                            platform::no_device_advice()));
  }

  std::vector<DeviceInfo> devices;
  for (int index = 0; index < count; ++index) {
    hipDeviceProp_t properties{};
    HIP_CHECK(hipGetDeviceProperties(&properties, index));
    devices.push_back({platform::name(), static_cast<unsigned>(index), properties.name,
                       platform::architecture_of(properties), platform::wave_size_of(properties),
                       properties.totalGlobalMem,
                       static_cast<unsigned>(properties.multiProcessorCount)});
  }
  return devices;
}

DeviceInfo use_hip_device(unsigned index) {
  const std::vector<DeviceInfo> devices = hip_devices();
  require_device(devices, index);
  const DeviceInfo& device = devices[index];
  if (platform::lacks_code_for(device.architecture)) {
    throw Error(ExitCode::runtime_failure, platform::rebuild_advice(device.architecture));
  }
  HIP_CHECK(hipSetDevice(static_cast<int>(index)));
  return device;
}

}  // namespace hipladder
