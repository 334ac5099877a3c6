// The memory that HSA knows of, and which agents may reach it.
#pragma once

#include "agents.hpp"
#include "platforms/cpu/src/checker.hpp"

namespace hipladder::cpu::hsa {

/// The bytes from `pointer` to the end of what holds it. Zero unless the agent may reach that.
std::size_t bytes_within_reach(const void* pointer, const Agent& agent);

/// For a code object's variable. `forget_memory` undoes it.
void note_variable(void* pointer, std::size_t bytes, const Agent& agent);
void forget_memory(void* pointer);

/// Host memory for the runtime's own use. Throws a Refusal if there is none.
void* allocate_ring(std::size_t bytes);
void free_ring(void* ring);

}  // namespace hipladder::cpu::hsa
