#include "platforms/host/limits.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace hipladder::host {
namespace {

/// Version 1 and version 2 name their files differently. "No limit" is "max" or -1.
void apply_group(const std::string& folder, CgroupLimits& limits) {
  for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
    std::uint64_t bytes = 0;
    if (std::ifstream(folder + file) >> bytes) {
      limits.memory_bytes = std::min(limits.memory_bytes, bytes);
    }
  }
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) {
    limits.cores = std::min<std::uint64_t>(limits.cores, (quota + period - 1) / period);
  }
}

std::uint64_t machine_memory() {
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    std::uint64_t kilobytes = 0;
    if (word == "MemAvailable:" && meminfo >> kilobytes) return kilobytes << 10;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::uint64_t usable_cores() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const long cores = known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return std::min<std::uint64_t>(std::max(cores, 1L), read_cgroup_limits().cores);
}

std::uint64_t available_memory() {
  return std::min(machine_memory(), read_cgroup_limits().memory_bytes);
}

CgroupLimits read_cgroup_limits(const std::string& membership_file, const std::string& mount) {
  CgroupLimits limits;
  std::ifstream membership(membership_file);
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(membership, id, ':') && std::getline(membership, controllers, ':') &&
         std::getline(membership, group)) {
    std::string hierarchy = mount;
    hierarchy.append("/").append(controllers);
    for (std::size_t end = group.size(); end != std::string::npos; end = group.rfind('/')) {
      group.resize(end);
      apply_group(hierarchy + group, limits);
    }
  }
  return limits;
}

}  // namespace hipladder::host
