// Checks a kernel's loads and stores. What is inline here runs for each of them.
#pragma once

#include <array>

#include "races.hpp"

namespace hipladder::checker {

/// The buffer that each instruction used last, by a hash of its address. Never null in a launch.
extern std::array<Buffer*, 512> recent_buffers;

inline Buffer*& recent_buffer(Address instruction) {
  return recent_buffers[instruction / 4 % recent_buffers.size()];
}

void forget_recent_buffers();

/// Set while a block runs that a sampled run passes over. Its stores still count.
extern bool skips_loads;

/// The buffer whose shadow an access should update, or null: after a report, or if it has none.
Buffer* resolve(Address address, std::size_t bytes, Mode mode, Address instruction);

/// For a read whose first byte is unwritten. A read with any byte written may be of a padded
/// struct.
void examine_unwritten(Buffer& buffer, std::size_t offset, std::size_t bytes, Address instruction);

[[gnu::always_inline]] inline Buffer* buffer_for_access(Address address, std::size_t bytes,
                                                        Mode mode, Address instruction) {
  Buffer* const buffer = recent_buffer(instruction);
  if (!buffer->window(mode).contains(address, bytes))
    return resolve(address, bytes, mode, instruction);
  return buffer->storage != Storage::unchecked ? buffer : nullptr;
}

template <Mode mode>
[[gnu::always_inline]] inline void check_for_races(Thread& thread, Buffer& buffer,
                                                   std::size_t offset, std::size_t bytes,
                                                   Address instruction) {
  if (!buffer.shadow.fits_elements(offset, bytes)) {
    const Pause pause;
    buffer.shadow.split_elements_for(offset, bytes);
  }
  if ((mode == Mode::atomic_read || mode == Mode::atomic_write) && !buffer.shadow.has_atomics()) {
    buffer.shadow.set_has_atomics(true);
  }
  const Access access = thread.stamp.with(mode, instruction);
  const std::size_t end = offset + bytes;
  do {
    check_element<mode>(thread, buffer, offset, access);
    offset += buffer.shadow.element_bytes();
  } while (offset < end);
}

template <Mode mode>
[[gnu::always_inline]] inline void check_in_buffer(Thread& thread, Buffer& buffer, Address address,
                                                   std::size_t bytes, Address instruction) {
  const std::size_t offset = address - buffer.begin;
  char* const written = buffer.shadow.written(offset);
  if constexpr (is_read(mode)) {
    if (*written == 0) examine_unwritten(buffer, offset, bytes, instruction);
  } else if (__builtin_constant_p(bytes)) {
    __builtin_memset(written, 1, bytes);
  } else {
    __real_memset(written, 1, bytes);
  }
  check_for_races<mode>(thread, buffer, offset, bytes, instruction);
}

template <Mode mode>
[[gnu::always_inline]] inline void check_kernel_access(Thread& thread, Address address,
                                                       std::size_t bytes, Address instruction) {
  if (Buffer* const buffer = buffer_for_access(address, bytes, mode, instruction)) {
    check_in_buffer<mode>(thread, *buffer, address, bytes, instruction);
  }
}

/// Deals with the usual access, which is one element, in the buffer that its instruction used last,
/// and in order. Otherwise it does nothing, and returns false.
template <Mode mode, std::size_t bytes, bool has_wave_barrier>
[[gnu::always_inline]] inline bool check_usual_access(const Thread& thread, Address address,
                                                      Address instruction) {
  Buffer& buffer = *recent_buffer(instruction);
  if (!buffer.window(mode).contains(address, bytes)) return false;
  const std::size_t offset = address - buffer.begin;
  Cell* const cell = buffer.shadow.cell_if_usual<bytes>(offset);
  if (cell == nullptr) return false;
  char* const written = buffer.shadow.written(offset);
  if (is_read(mode) && *written == 0) return false;
  if (!record_if_ordered<mode, has_wave_barrier>(thread, *cell, oldest_in(buffer),
                                                 thread.stamp.with(mode, instruction))) {
    return false;
  }
  if (!is_read(mode)) __builtin_memset(written, 1, bytes);
  return true;
}

/// A store counts as an `exchange`, and a swap, minimum or maximum as a `compare`.
enum class Atomic { load, exchange, update, compare };

// Accesses through which threads may synchronise. A volatile read counts as an atomic load.
void check_atomic(Thread& thread, Range bytes, Atomic kind, cpu::Ordering ordering,
                  Address instruction);
void check_volatile_write(Thread& thread, Address address, std::size_t bytes, Address instruction);

/// Copying unwritten bytes to another buffer is no bug: they stay unwritten there.
void check_kernel_copy(Thread& thread, Address to, Address from, std::size_t bytes,
                       Address instruction);

}  // namespace hipladder::checker
