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

/// The thread is about to use atomicCAS, atomicMin or atomicMax on this element. If it has just
/// read it plainly, that was a guess, which does no harm when it is out of date.
void excuse_guess(const Thread& thread, const Buffer& buffer, std::size_t offset);

/// Before this, nothing that happened to the buffer matters. Each block has its own shared memory.
inline Time oldest_in(const Buffer& buffer) {
  return buffer.is_shared() ? clock.block : clock.launch;
}

[[gnu::always_inline]] inline bool is_past(Access earlier, Time oldest, const Thread& thread) {
  return earlier.time() < oldest || plainly_precedes(earlier, thread);
}

/// Records a plain access, if it plainly races with nothing. It calls nothing, which is its point.
template <Mode mode>
[[gnu::always_inline]] inline bool record_if_ordered(const Thread& thread, Cell& cell, Time oldest,
                                                     Access access) {
  if (!is_past(cell.writer, oldest, thread)) return false;
  if constexpr (mode == Mode::write) {
    if (!is_past(cell.first_sharer, oldest, thread) || !is_past(cell.last_sharer, oldest, thread))
      return false;
    cell = {access, {}, {}};
  } else {
    if (!Access::are_plain_reads(cell.first_sharer, cell.last_sharer)) return false;
    (is_past(cell.first_sharer, oldest, thread) ? cell.first_sharer : cell.last_sharer) = access;
  }
  return true;
}

template <Mode mode>
[[gnu::always_inline]] inline void check_element(Thread& thread, const Buffer& buffer,
                                                 std::size_t offset, Access access) {
  Cell& cell = *buffer.shadow.cell(offset);
  const Time oldest = oldest_in(buffer);
  const auto compare = [&](Access earlier) {
    if (earlier.time() >= oldest && conflict(earlier.mode(), mode) &&
        !is_past(earlier, oldest, thread)) {
      examine_conflict(thread, {&buffer, offset, earlier, access});
    }
  };
  compare(cell.writer);
  compare(cell.first_sharer);
  compare(cell.last_sharer);

  if constexpr (mode == Mode::write) {
    cell = {access, {}, {}};
  } else if constexpr (mode == Mode::flag_write) {
    cell.writer = access;
  } else {
    (is_past(cell.first_sharer, oldest, thread) ? cell.first_sharer : cell.last_sharer) = access;
  }
}

}  // namespace hipladder::checker
