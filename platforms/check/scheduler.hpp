// Runs a launch on the calling host thread, block after block, always in the same order.
#pragma once

#include <hip/cpu/launch.hpp>

#include "thread.hpp"

namespace hipladder::checker {

/// Runs one block. Returns the error with which `stop_kernel` ended it, if any.
hipError_t run_block(const cpu::Launch& launch, int wave_size);

/// Precedes an atomic or volatile read, and now and then gives the other threads a turn.
void note_poll(Thread& thread);

/// An atomic or volatile write has changed memory, so a thread that polls may yet get somewhere.
void note_progress();

/// Drops the running block and those after it, as a GPU does after a fault.
[[noreturn]] void stop_kernel(hipError_t error);

}  // namespace hipladder::checker
