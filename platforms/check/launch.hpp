// The launch under way.
#pragma once

#include <string>

#include "buffers.hpp"
#include "finding.hpp"

namespace hipladder::checker {

/// Readies a buffer when the launch first uses it. False if kernels have no business there.
bool admit(Buffer& buffer);

/// Whether the launch's device may use it.
bool is_within_reach(const Buffer& buffer);

/// Whether a launch was refused or stopped, and so left its output unwritten.
bool any_launch_failed();

std::string kernel_name();
/// Such as "gfx942".
const char* gpu_name();

/// The running thread's line and its callers, up to the kernel.
inline Frames kernel_frames() { return CallStack::here().frames(true); }

std::uint64_t block_count();
std::uint64_t blocks_started();

/// Among the variables of the functions that have made the launch.
bool is_on_hosts_stack(Address address);
bool is_near_kernels_stack(Address address);

Position position_of(Access access);
uint3 position_in_block(unsigned rank);

}  // namespace hipladder::checker
