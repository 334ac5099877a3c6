// How much of the machine this process may use, inside a container too.
#pragma once

#include <cstdint>
#include <string>

namespace hipladder::host {

std::uint64_t usable_cores();

/// The bytes that could be allocated now without swapping or being killed.
std::uint64_t available_memory();

struct CgroupLimits {
  std::uint64_t memory_bytes = UINT64_MAX;
  std::uint64_t cores = UINT64_MAX;
};

/// The tightest limits on the groups listed in `membership_file`, and on the groups above them.
CgroupLimits read_cgroup_limits(const std::string& membership_file = "/proc/self/cgroup",
                                const std::string& mount = "/sys/fs/cgroup");

}  // namespace hipladder::host
