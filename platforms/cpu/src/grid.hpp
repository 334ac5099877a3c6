// Implemented twice: in grid.cpp, and by the kernel checker.
#pragma once

#include <hip/cpu/launch.hpp>

namespace hipladder::cpu {

/// Runs every block of a valid launch, spread over the workers, one launch at a time. If a block
/// cannot finish, says why on standard error and starts no more.
hipError_t run_grid(const Launch& launch, int wave_size);

bool inside_kernel();

/// How many blocks run at the same time.
unsigned resident_blocks();

}  // namespace hipladder::cpu
