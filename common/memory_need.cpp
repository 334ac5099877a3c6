#include "common/memory_need.hpp"

#include <fmt/format.h>

#include <array>

#include "platforms/host/error.hpp"
#include "platforms/host/limits.hpp"

namespace hipladder {

void require_memory(const MemoryNeed& need, DeviceMemory device) {
  const auto require = [&](const char* kind, std::size_t bytes, std::size_t free_bytes) {
    if (bytes <= free_bytes) return;
    throw Error(ExitCode::runtime_failure,
                fmt::format("{} needs {} of {} memory, and {} is free; try a smaller input, or one "
                            "--variant at a time",
                            need.job, describe_bytes(bytes), kind, describe_bytes(free_bytes)));
  };
  const std::size_t on_host = need.host_bytes + (device.is_host_memory ? need.device_bytes : 0);
  require("device", need.sharing_device * need.device_bytes, device.free_bytes);
  require("host", need.sharing_host * on_host, host::available_memory());
}

std::string describe_bytes(std::size_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return fmt::format("{:.{}f} {}", amount, unit == 0 ? 0 : 1, units[unit]);
}

}  // namespace hipladder
