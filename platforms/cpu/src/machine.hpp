// How much of the machine the runtime may use. Each figure is found once, at its first use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace hipladder::cpu {

/// The OS threads that run blocks, counting the one that launches.
unsigned worker_count();

/// The bytes that may be allocated at one time, over both devices and pinned host memory.
std::size_t memory_capacity();

/// The whole number in an environment variable. Anything outside `least` to `most` gets a warning.
std::optional<std::uint64_t> setting(const char* variable, std::uint64_t least, std::uint64_t most);

struct CgroupLimits {
  std::uint64_t memory_bytes = UINT64_MAX;
  std::uint64_t cores = UINT64_MAX;
};

/// The tightest limits on the groups listed in `membership_file`, and on the groups above them.
CgroupLimits read_cgroup_limits(const std::string& membership_file = "/proc/self/cgroup",
                                const std::string& mount = "/sys/fs/cgroup");

}  // namespace hipladder::cpu
