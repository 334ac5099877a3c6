#pragma once

#include <vector>

#include "api.hpp"
#include "platforms/cpu/src/device.hpp"

namespace hipladder::cpu::hsa {

inline constexpr std::uint32_t fewest_packets = 64;
inline constexpr std::uint32_t most_packets = 1 << 17;
inline constexpr std::uint32_t most_queues = 128;

struct Agent {
  hsa_agent_t handle;
  Device* device;  ///< Null for the CPU.

  /// Its place in a set of agents, which for a GPU is its device's number.
  [[nodiscard]] unsigned bit() const { return device != nullptr ? 1U << device->number : cpu_bit; }
  static constexpr unsigned cpu_bit = 4;
};

/// The CPU, and then the GPUs.
const std::vector<Agent>& agents();

/// Throws a Refusal if there is none.
const Agent& agent_of(hsa_agent_t handle);

}  // namespace hipladder::cpu::hsa
