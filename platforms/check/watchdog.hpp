// Watches the clock while kernels run: shows progress, and ends a loop that gets nowhere or a run
// that is out of time. The compiler may have left no load in such a loop, so it takes a timer.
#pragma once

#include <csignal>

namespace hipladder::checker {

/// Since a block started, a thread returned, or one touched memory that was new to its block.
extern volatile std::sig_atomic_t idle_ticks;

inline void note_activity() { idle_ticks = 0; }

/// The timer has found the scheduler running, which is not to be interrupted.
extern volatile std::sig_atomic_t is_look_due;

/// For the running thread.
void look_at_clock();

/// From now on, the kernels of the calling host thread are watched.
void watch_this_thread();

}  // namespace hipladder::checker
