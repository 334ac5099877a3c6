#pragma once

#include "buffers.hpp"

namespace hipladder::checker {

void examine_host_access(Address address, std::size_t bytes, Mode mode, Address instruction);

/// Spans the variables that only kernels may use, and the host's own between them.
extern Range device_variables;

void examine_host_variable(Address address, std::size_t bytes, Mode mode, Address instruction);

/// The same for registered memory, which both sides may use.
extern Range open_memory;

void examine_open_memory(Address address, std::size_t bytes, Mode mode, Address instruction);

inline bool concerns_the_device(Address address) {
  return arena.contains(address) || device_variables.contains(address) ||
         open_memory.contains(address);
}

/// A load or store by the host's own code.
inline void check_host_access(Address address, std::size_t bytes, Mode mode, Address instruction) {
  if (arena.contains(address)) return examine_host_access(address, bytes, mode, instruction);
  if (device_variables.contains(address)) examine_host_variable(address, bytes, mode, instruction);
  if (open_memory.contains(address)) examine_open_memory(address, bytes, mode, instruction);
}

/// For `malloc` and `free` in a kernel.
void* allocate_in_kernel(std::size_t bytes);
void free_in_kernel(void* pointer);

void report_leaks();

}  // namespace hipladder::checker
