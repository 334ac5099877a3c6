// Host threads that wait, and whether anything could let them go.
#pragma once

#include "commands.hpp"

namespace hipladder::cpu::hsa {

/// A signal or an index has a new value. Like the next, this needs the mutex.
void note_change();

/// Returns whether `is_over` came true within so many nanoseconds; with none, this is a poll. Where
/// a GPU's program would hang, it says why and ends the program. `awaited` may be null.
bool wait_until(Lock& lock, std::uint64_t timeout, const Signal* awaited,
                const std::function<bool()>& is_over);

}  // namespace hipladder::cpu::hsa
