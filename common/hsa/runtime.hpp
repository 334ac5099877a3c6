// Starting the runtime, and finding what it can run on.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <string>
#include <vector>

#include "common/device_info.hpp"

namespace hipladder::hsa {

/// A GPU agent, with the memory pools that launches and copies need.
struct Gpu {
  DeviceInfo info;
  hsa_agent_t agent;
  std::vector<std::string> isas;       ///< Such as gfx90a:sramecc+:xnack-; its own comes first.
  hsa_amd_memory_pool_t device_pool;   ///< The GPU's own memory.
  hsa_amd_memory_pool_t kernarg_pool;  ///< Host memory that a kernel may read its arguments from.
  hsa_agent_t host;                    ///< The CPU agent that owns `host_pool`.
  hsa_amd_memory_pool_t host_pool;     ///< Host memory that a copy engine can reach.
};

/// Keeps the runtime started. HSA counts these, and shuts down with the last.
class Runtime {
 public:
  /// Throws a no_device Error if the runtime cannot start.
  Runtime();
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  /// Throws a no_device Error if there are none.
  [[nodiscard]] std::vector<DeviceInfo> devices() const;

  /// Throws a bad_input Error that lists the devices if `index` is past the last.
  [[nodiscard]] Gpu gpu(unsigned index) const;
};

}  // namespace hipladder::hsa
