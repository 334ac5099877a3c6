#pragma once

#include "image.hpp"

namespace hipladder::checker {

/// Whether this is the barrier that the user has asked to do without. That of a wave may be named
/// by the line that calls its function.
bool is_barrier_skipped(Address site, bool is_waves = false);

/// The same for a wait by the host, which any of the calls under way may name.
bool is_call_skipped();

}  // namespace hipladder::checker
