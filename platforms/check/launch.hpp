// The launch under way.
#pragma once

#include <hip/cpu/launch.hpp>
#include <string>

#include "buffers.hpp"
#include "finding.hpp"

namespace hipladder::checker {

/// Kernels see these objects as constants, under HIP's names.
namespace built_in {
extern uint3 thread_index asm("threadIdx");
extern uint3 block_index asm("blockIdx");
extern uint3 block_size asm("blockDim");
extern uint3 grid_size asm("gridDim");
extern int wave_size asm("warpSize");
}  // namespace built_in

/// Readies a buffer when the launch first uses it. False if kernels have no business there.
bool admit(Buffer& buffer);

/// Whether a launch was refused or stopped, and so left its output unwritten.
bool any_launch_failed();

/// The function that was launched. Call it first from one of its threads.
const std::string& kernel_name();

/// The running thread's line and its callers, up to the kernel.
Frames kernel_frames();

/// The same for an earlier access, of whose callers only those it was inlined into are known.
Frames kernel_frames(Access access);

Position position_of(Access access);

}  // namespace hipladder::checker
