#pragma once

#include <hip/cpu/meetings.hpp>

namespace hipladder::checker {

/// Whether the running thread is at the barrier that the user has asked to do without.
bool is_barrier_skipped(cpu::Site site);

/// The same, where the line may also be that of a call to a function such as wave_barrier.
bool is_wave_barrier_skipped(cpu::Site site);

}  // namespace hipladder::checker
