// Threads that wait for memory to change, and whether a GPU would ever let them go.
#pragma once

#include "thread.hpp"

namespace hipladder::checker {

/// Since a block started, a thread returned, or a poll saw something new.
extern unsigned fruitless_polls;

/// After so many, the lanes that wait for a spinning one go on without it. These are counts rather
/// than times, so that runs are repeatable.
inline constexpr unsigned polls_until_freed = 1U << 18;

/// After so many, a block that runs ahead of those before it is taken to be waiting for them.
inline constexpr unsigned polls_until_suspended = 1U << 13;

/// Whether memory has changed since the thread's last poll of it.
bool has_poll_been_answered(const Thread& thread);

/// Precedes an atomic or volatile access.
void note_signal(Thread& thread, Range bytes, bool is_poll, Address instruction);

/// Follows one that writes.
void note_write(Thread& writer, Address instruction);

}  // namespace hipladder::checker
