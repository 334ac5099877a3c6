// Watches the host write packets into an HSA queue. The GPU may take a packet as soon as its header
// is valid, so the header must be stored last, and with release order.
#pragma once

#include "access.hpp"

namespace hipladder::checker {

// Of the calling thread.
extern __thread bool is_releasing;  ///< Its atomic access under way.
extern __thread bool has_fenced;    ///< Since it last wrote a packet's body.

/// Comes before the write.
void examine_ring_write(Range bytes, Mode mode);

}  // namespace hipladder::checker
