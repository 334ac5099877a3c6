// Counts from a model of a GPU's memory: bank conflicts and transactions, for each source line.
#pragma once

#include "buffers.hpp"
#include "thread.hpp"

namespace hipladder::checker {

bool is_profiling();

void profile_access(const Thread& thread, Address address, std::size_t bytes, bool writes,
                    Address instruction);

/// The wave's lanes are together again, so what each does next starts a new request.
void end_profile_requests(unsigned wave);

void emit_profile();

}  // namespace hipladder::checker
