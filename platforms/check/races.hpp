// Compares an access with the history of its element, and adds it to that history.
#pragma once

#include "buffers.hpp"
#include "order.hpp"

namespace hipladder::checker {

/// Two accesses to one element that nothing orders.
struct Race {
  const Buffer* buffer = nullptr;
  std::size_t offset = 0;
  Access earlier;
  Access later;
};

/// The slow path: the two conflict, and nothing plain orders them.
void examine_conflict(const Thread& thread, const Race& race);

/// An atomic whose scope is a block or less is no atomic to other blocks.
void check_narrow_atomic(const Thread& thread, const Buffer& buffer, std::size_t offset,
                         Access access);

/// The thread is about to use atomicCAS, atomicMin or atomicMax on this element. If it has just
/// read it plainly, that was a guess, which does no harm when it is out of date.
void excuse_guess(const Thread& thread, const Buffer& buffer, std::size_t offset);

/// Before this, nothing that happened to the buffer matters. Each block has its own shared memory.
inline Time oldest_in(const Buffer& buffer) {
  return buffer.is_shared() ? clock.block : clock.launch;
}

template <bool has_wave_barrier = true>
[[gnu::always_inline]] inline void add_sharer(Sharers& sharers, Access access, Time oldest,
                                              const Thread& thread) {
  const unsigned furthest = distance<has_wave_barrier>(sharers.furthest, oldest, thread);
  if (furthest != another_block &&
      furthest < distance<has_wave_barrier>(sharers.newest, oldest, thread)) {
    sharers.furthest = sharers.newest;
  }
  sharers.newest = access;
}

/// Records a plain access, if it plainly races with nothing. It calls nothing, which is its point.
template <Mode mode, bool has_wave_barrier>
[[gnu::always_inline]] inline bool record_if_ordered(const Thread& thread, Cell& cell, Time oldest,
                                                     Access access) {
  if (distance<has_wave_barrier>(cell.writer, oldest, thread) != 0) return false;
  if constexpr (mode == Mode::write) {
    if (distance<has_wave_barrier>(cell.readers.furthest, oldest, thread) != 0 ||
        distance<has_wave_barrier>(cell.readers.newest, oldest, thread) != 0) {
      return false;
    }
    cell = {access, {}};
  } else {
    add_sharer<has_wave_barrier>(cell.readers, access, oldest, thread);
  }
  return true;
}

template <Mode mode>
[[gnu::always_inline]] inline void check_element(Thread& thread, const Buffer& buffer,
                                                 std::size_t offset, Access access) {
  Cell& cell = *buffer.shadow.cell(offset);
  const Time oldest = oldest_in(buffer);
  const auto compare = [&](Access earlier) {
    if (distance(earlier, oldest, thread) != 0) {
      examine_conflict(thread, {&buffer, offset, earlier, access});
    }
  };
  const auto compare_with = [&](const Sharers& sharers) {
    compare(sharers.furthest);
    compare(sharers.newest);
  };
  if (conflict(cell.writer.mode(), mode)) compare(cell.writer);
  if (conflict(Mode::read, mode)) compare_with(cell.readers);
  if (conflict(Mode::atomic_write, mode) && buffer.shadow.has_atomics()) {
    compare_with(buffer.shadow.atomic_cell(offset)->writers);
    if (mode == Mode::write) compare_with(buffer.shadow.atomic_cell(offset)->readers);
  }

  if constexpr (mode == Mode::write) {
    cell = {access, {}};
  } else if constexpr (mode == Mode::flag_write) {
    cell.writer = access;
  } else if constexpr (mode == Mode::read) {
    add_sharer(cell.readers, access, oldest, thread);
  } else {
    AtomicCell& atomics = *buffer.shadow.atomic_cell(offset);
    add_sharer(is_read(mode) ? atomics.readers : atomics.writers, access, oldest, thread);
  }
}

}  // namespace hipladder::checker
