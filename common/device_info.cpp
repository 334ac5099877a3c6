#include "common/device_info.hpp"

#include <fmt/format.h>

#include "common/memory_need.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {

void require_device(const std::vector<DeviceInfo>& devices, unsigned index) {
  if (index < devices.size()) return;
  refuse(fmt::format("--device: there is no device {}; choose from\n{}", index,
                     describe_devices(devices)));
}

std::string describe_devices(const std::vector<DeviceInfo>& devices) {
  std::string text;
  for (const DeviceInfo& device : devices) {
    text += fmt::format("{}{}: {} ({}, {}-lane waves, {})", text.empty() ? "" : "\n", device.index,
                        device.name, device.architecture, device.wave_size,
                        describe_bytes(device.memory_bytes));
  }
  return text;
}

}  // namespace hipladder
