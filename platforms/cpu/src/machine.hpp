// How much of the machine the runtime may use. Each figure is found once, at its first use.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace hipladder::cpu {

/// The OS threads that run blocks, counting the one that launches.
unsigned worker_count();

/// The bytes that may be allocated at one time, over both devices and pinned host memory.
std::size_t memory_capacity();

/// For how long a launch or a host thread may poll in vain. Zero is for ever.
std::chrono::milliseconds spin_timeout();

/// The whole number in an environment variable. Anything outside `least` to `most` gets a warning.
std::optional<std::uint64_t> setting(const char* variable, std::uint64_t least, std::uint64_t most);

}  // namespace hipladder::cpu
