#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hipladder {

struct DeviceInfo {
  std::string platform;
  unsigned index = 0;
  std::string name;
  std::string architecture;
  unsigned wave_size = 0;
  std::size_t memory_bytes = 0;
  unsigned compute_units = 0;
};

/// Throws a bad_input Error that lists `devices` unless one of them has this `index`.
void require_device(const std::vector<DeviceInfo>& devices, unsigned index);

/// A line for each device.
std::string describe_devices(const std::vector<DeviceInfo>& devices);

}  // namespace hipladder
