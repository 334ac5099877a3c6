#pragma once

#include <cstddef>
#include <string>

namespace hipladder {

/// The most memory that a job holds at one time.
struct MemoryNeed {
  std::string job;  ///< Such as "sorting 256 u32 keys".
  std::size_t host_bytes = 0;
  std::size_t device_bytes = 0;
  /// The processes that each need as much, of this machine's memory and of this device's.
  unsigned sharing_host = 1;
  unsigned sharing_device = 1;
};

struct DeviceMemory {
  std::size_t free_bytes = 0;
  bool is_host_memory = false;
};

/// Throws a runtime_failure Error with the sizes if the job does not fit. Linux grants memory that
/// it does not have, so a job that merely tried would be killed minutes later, without a word.
void require_memory(const MemoryNeed& need, DeviceMemory device);

/// Such as "1.5 GiB".
std::string describe_bytes(std::size_t bytes);

}  // namespace hipladder
