#include "kernel_access.hpp"

#include <algorithm>
#include <cstring>

#include "diagnoses.hpp"
#include "launch.hpp"
#include "report.hpp"
#include "spins.hpp"
#include "turns.hpp"
#include "watchdog.hpp"

namespace hipladder::checker {

std::array<Buffer*, 512> recent_buffers;
bool skips_loads;

namespace {

/// An address in no buffer or gap. The access goes ahead where that does the checker no harm.
void examine_stray(const Attempt& attempt) {
  const bool mapped = is_mapped(attempt.address);
  const Buffer* const array = find_distant_shared(attempt.address);
  if (array != nullptr) {
    report_out_of_bounds(attempt, *array);
  } else if (mapped) {
    report_host_pointer(attempt, nullptr);
  } else {
    report_wild_pointer(attempt);
  }
  if (!mapped || (array != nullptr && !is_read(attempt.mode))) stop_kernel(hipErrorIllegalAddress);
}

/// By at least its own size, so that few accesses have to. Or it moves to the access.
void widen_window(Buffer& buffer, Mode mode, Range access) {
  Range& window = buffer.window(mode);
  if (window.contains(access.begin, access.bytes)) return;
  const auto around_access = [&](std::size_t margin) {
    const Address begin = access.begin - std::min(margin, access.begin - buffer.begin);
    return Range{begin, std::min(access.end() + margin, buffer.end()) - begin};
  };
  constexpr std::size_t least_margin = 256;
  const Range wider = window.spanning(around_access(std::max(window.bytes, least_margin)));
  if (buffer.footprints.lets_window_grow(wider.bytes) || window.bytes == 0) {
    window = wider;
  } else {
    buffer.footprints.add_window({window.begin - buffer.begin, window.bytes});
    window = around_access(least_margin);
  }
}

/// The next block's shared memory has the same addresses, but is other memory.
cpu::Ordering within(const Buffer& buffer, cpu::Ordering ordering) {
  if (buffer.is_shared()) ordering.scope = std::min(ordering.scope, cpu::Scope::block);
  return ordering;
}

bool is_new_to_block(const Buffer& buffer, std::size_t offset, Mode mode) {
  const Shadow& shadow = buffer.shadow;
  const Cell& cell = *shadow.cell(offset);
  Time last = std::max(cell.writer.time(), is_read(mode) ? cell.readers.newest.time() : 0);
  if (shadow.has_atomics()) {
    const AtomicCell& atomics = *shadow.atomic_cell(offset);
    last = std::max({last, atomics.writers.newest.time(), atomics.readers.newest.time()});
  }
  return last < clock.block;
}

}  // namespace

void forget_recent_buffers() {
  static Buffer empty;
  recent_buffers.fill(&empty);
}

Buffer* resolve(Address address, std::size_t bytes, Mode mode, Address instruction) {
  const Pause pause;
  const Attempt attempt{&pause.thread(), address, bytes, mode, instruction};
  Buffer* buffer = find_in_launch(address);
  if (buffer == nullptr) buffer = find_global(address);

  if (buffer == nullptr) {
    examine_stray(attempt);
  } else if (!admit(*buffer)) {
    report_host_pointer(attempt, buffer);
  } else if (buffer->storage == Storage::unchecked) {
    buffer->window(mode) = *buffer;
    recent_buffer(instruction) = buffer;
  } else if (buffer->freed && buffer->contains(address)) {
    report_use_after_free(attempt, *buffer);
  } else if (!buffer->contains(address, bytes)) {
    pause.thread().has_left_a_buffer = true;
    report_out_of_bounds(attempt, *buffer);
  } else if (buffer->is_constant && !is_read(mode)) {
    report_constant_write(attempt, *buffer);
  } else {
    if (!is_within_reach(*buffer)) report_out_of_reach(attempt, *buffer);
    widen_window(*buffer, mode, {address, bytes});
    if (is_new_to_block(*buffer, address - buffer->begin, mode)) note_activity();
    return recent_buffer(instruction) = buffer;
  }
  return nullptr;
}

void examine_unwritten(Buffer& buffer, std::size_t offset, std::size_t bytes, Address instruction) {
  const Pause pause;
  char* const written = buffer.shadow.written(offset);
  if (std::memchr(written, 1, bytes) != nullptr || any_launch_failed()) return;
  const Address address = buffer.begin + offset;
  const char* const data = pointer_to(address);
  const auto is_fresh = [](unsigned char byte) { return byte == fresh_byte; };
  if (buffer.is_open_to_host() && !std::all_of(data, data + bytes, is_fresh)) return;
  report_unwritten({&pause.thread(), address, bytes, Mode::read, instruction}, buffer);
}

void check_atomic(Thread& thread, Range bytes, Atomic kind, cpu::Ordering ordering,
                  Address instruction) {
  const Mode mode = kind == Atomic::load ? Mode::atomic_read : Mode::atomic_write;
  Buffer* const buffer = buffer_for_access(bytes.begin, bytes.bytes, mode, instruction);
  thread.swaps = kind == Atomic::compare || kind == Atomic::exchange;
  {
    const Pause pause;
    note_signal(thread, bytes, true, instruction);
    if (buffer == nullptr) return;
    ordering = within(*buffer, ordering);
    if (kind == Atomic::load || ordering.is_update)
      order_atomic_read(thread, bytes.begin, ordering);
    if (ordering.scope != cpu::Scope::device) {
      check_narrow_atomic(thread, *buffer, bytes.begin - buffer->begin,
                          thread.stamp.with(mode, instruction));
    }
  }
  if (kind == Atomic::compare) excuse_guess(thread, *buffer, bytes.begin - buffer->begin);
  if (kind != Atomic::exchange)
    check_in_buffer<Mode::atomic_read>(thread, *buffer, bytes.begin, bytes.bytes, instruction);
  if (kind == Atomic::load) return;
  check_in_buffer<Mode::atomic_write>(thread, *buffer, bytes.begin, bytes.bytes, instruction);
  const Pause pause;
  order_atomic_write(thread, bytes.begin, ordering);
}

void check_volatile_write(Thread& thread, Address address, std::size_t bytes, Address instruction) {
  Buffer* const buffer = buffer_for_access(address, bytes, Mode::write, instruction);
  {
    const Pause pause;
    note_signal(thread, {address, bytes}, false, instruction);
  }
  if (buffer == nullptr) return;
  if (thread.fenced) {
    check_in_buffer<Mode::atomic_write>(thread, *buffer, address, bytes, instruction);
  } else if (!buffer->is_shared()) {
    check_in_buffer<Mode::flag_write>(thread, *buffer, address, bytes, instruction);
  } else {  // Lanes that count on running in step, which nothing promises.
    return check_in_buffer<Mode::write>(thread, *buffer, address, bytes, instruction);
  }
  const Pause pause;
  order_atomic_write(thread, address, within(*buffer, {cpu::Scope::device, false, false, false}));
}

void check_kernel_copy(Thread& thread, Address to, Address from, std::size_t bytes,
                       Address instruction) {
  Buffer* const source = buffer_for_access(from, bytes, Mode::read, instruction);
  Buffer* const target = buffer_for_access(to, bytes, Mode::write, instruction);
  if (source != nullptr && target != nullptr && !source->is_open_to_host()) {
    check_for_races<Mode::read>(thread, *source, from - source->begin, bytes, instruction);
    check_for_races<Mode::write>(thread, *target, to - target->begin, bytes, instruction);
    __real_memmove(target->shadow.written(to - target->begin),
                   source->shadow.written(from - source->begin), bytes);
    return;
  }
  // clang copies a struct's padding by itself, and padding is shorter than this.
  constexpr std::size_t longer_than_padding = 8;
  if (source != nullptr && bytes < longer_than_padding) {
    check_for_races<Mode::read>(thread, *source, from - source->begin, bytes, instruction);
  } else if (source != nullptr) {
    check_in_buffer<Mode::read>(thread, *source, from, bytes, instruction);
  }
  if (target != nullptr) check_in_buffer<Mode::write>(thread, *target, to, bytes, instruction);
}

}  // namespace hipladder::checker
