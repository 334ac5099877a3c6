// Ends a kernel whose thread loops without changing anything, as in a wait on a plain variable.
// The compiler may have left no load in such a loop, so it takes a timer.
#pragma once

#include <csignal>

#include "image.hpp"

namespace hipladder::checker {

/// Seconds of processor time since a kernel changed threads, stored, or loaded from elsewhere.
extern volatile std::sig_atomic_t idle_seconds;

inline void note_activity() { idle_seconds = 0; }

/// For the first load by each instruction in each second.
void note_load(Address address);

/// From now on, a kernel that stays idle on the calling host thread ends the program.
void watch_this_thread();

}  // namespace hipladder::checker
