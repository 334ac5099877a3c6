// The functions that hipcc-cpu's passes make device code call. One whose first parameter has no
// name is only called if that is true.
#include <cstdint>

#include "diagnoses.hpp"
#include "kernel_access.hpp"
#include "observer.hpp"
#include "profile.hpp"
#include "report.hpp"
#include "spins.hpp"
#include "turns.hpp"
#include "watchdog.hpp"

namespace hipladder::checker {

__thread Thread* running;

namespace {

void check_alignment(Address address, std::size_t alignment, Address instruction) {
  if (address % alignment == 0) return;
  const Pause pause;
  report_misaligned({&pause.thread(), address, alignment, Mode::read, instruction});
}

template <Mode mode>
[[gnu::noinline]] void on_any_access(Address address, std::size_t bytes, std::size_t alignment,
                                     Address instruction) {
  if (bytes == 0 || (mode == Mode::read && skips_loads)) return;
  check_alignment(address, alignment, instruction);
  check_kernel_access<mode>(*running, address, bytes, instruction);
}

template <Mode mode, std::size_t bytes, bool has_wave_barrier>
[[gnu::noinline]] void on_checked_access(Address address, Address instruction) {
  if (!check_usual_access<mode, bytes, has_wave_barrier>(*running, address, instruction))
    on_any_access<mode>(address, bytes, bytes, instruction);
}

/// A GPU's thread often walks down a column, and would miss the CPU's cache at every step.
[[gnu::always_inline]] inline void fetch_ahead(Address address, Address instruction) {
  static Address last[64];
  const Address stride = address - std::exchange(last[instruction / 4 % std::size(last)], address);
  __builtin_prefetch(pointer_to(address + 8 * stride));
}

/// With the rest out of line, this saves no registers.
template <Mode mode, std::size_t bytes>
[[gnu::always_inline]] inline void on_access(Address address, Address instruction) {
  if (mode == Mode::read && skips_loads) return fetch_ahead(address, instruction);
  clock.has_wave_barrier ? on_checked_access<mode, bytes, true>(address, instruction)
                         : on_checked_access<mode, bytes, false>(address, instruction);
}

void on_atomic(Range bytes, Atomic kind, cpu::Ordering ordering, Address instruction) {
  if (kind != Atomic::load) check_alignment(bytes.begin, bytes.bytes, instruction);
  check_atomic(*running, bytes, kind, ordering, instruction);
}

}  // namespace
}  // namespace hipladder::checker

using namespace hipladder::checker;
using hipladder::cpu::Lanes;
using hipladder::cpu::Ordering;
using std::size_t;

#define CALLER address_of(__builtin_return_address(0))
#define ACCESS_HOOKS(bytes)                              \
  void __hipladder_check_read##bytes(Address address) {  \
    on_access<Mode::read, bytes>(address, CALLER);       \
  }                                                      \
  void __hipladder_check_write##bytes(Address address) { \
    on_access<Mode::write, bytes>(address, CALLER);      \
  }
#define ATOMIC_HOOK(kind)                                                                  \
  void __hipladder_check_atomic_##kind(Address address, size_t bytes, Ordering ordering) { \
    on_atomic({address, bytes}, Atomic::kind, ordering, CALLER);                           \
  }

extern "C" {

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __hipladder_check_read(Address address, size_t bytes, size_t alignment) {
  on_any_access<Mode::read>(address, bytes, alignment, CALLER);
}
void __hipladder_check_write(Address address, size_t bytes, size_t alignment) {
  on_any_access<Mode::write>(address, bytes, alignment, CALLER);
}
void __hipladder_check_copy(Address to, Address from, size_t bytes, size_t to_alignment,
                            size_t from_alignment) {
  check_alignment(from, from_alignment, CALLER);
  check_alignment(to, to_alignment, CALLER);
  if (bytes != 0) check_kernel_copy(*running, to, from, bytes, CALLER);
}

ATOMIC_HOOK(load)
ATOMIC_HOOK(exchange)
ATOMIC_HOOK(update)
ATOMIC_HOOK(compare)

void __hipladder_check_volatile_write(Address address, size_t bytes) {
  check_volatile_write(*running, address, bytes, CALLER);
}
void __hipladder_check_written() { note_write(*running, CALLER); }

void __hipladder_check_fence(Ordering ordering) {
  const Pause pause;
  order_fence(pause.thread(), ordering);
}

void __hipladder_check_wait(int orders) {
  running->site_orders = orders != 0;
  running->site = CALLER;
  if (is_look_due != 0) look_at_clock();
}
void __hipladder_check_mask(Lanes mask) { running->next_mask = mask; }
void __hipladder_check_sources(Lanes sources) { check_sources(*running, sources); }

void __hipladder_check_request(int, Address address, size_t bytes, size_t is_write) {
  const Pause pause;
  profile_access(pause.thread(), address, bytes, is_write != 0, CALLER);
  if (observer != nullptr) observer->note_access(pause.thread().rank, bytes);
}

void __hipladder_check_matrix() {
  if (observer != nullptr) observer->note_matrix_instruction();
}

void __hipladder_check_index(int, std::int64_t index, size_t length) {
  const Pause pause;
  pause.thread().has_had_bad_index = true;
  report_bad_index(pause.thread(), index, length, CALLER);
}

void __hipladder_check_local(int, Address offset, size_t bytes, size_t is_write, size_t array_bytes,
                             const char* name) {
  const Pause pause;
  report_outside_local_array(
      {&pause.thread(), offset, bytes, is_write != 0 ? Mode::write : Mode::read, CALLER}, name,
      array_bytes);
  constexpr size_t harmless = 64;  // The passes leave so much room after the array.
  if (offset + bytes > array_bytes + harmless || offset > array_bytes + harmless) {
    if (is_write != 0) stop_kernel(hipErrorIllegalAddress);
  }
}

void __hipladder_check_shift(int, int count) {
  const Pause pause;
  const unsigned lane = pause.thread().rank % 64;
  // Other counts, such as the 32 of a rotation by nothing, have nothing to do with lanes.
  const bool is_lane = (count > 32 && count < 64) || (lane >= 32 && count >= -32 && count < 64);
  if (warpSize == 64 && is_lane && (count != 32 || lane == 32))
    report_lane_shift(pause.thread(), count, CALLER);
}

void __hipladder_check_wide_shuffle(unsigned source) {
  const Pause pause;
  if (pause.thread().rank % 64 >= 32 && source % 64 < 32) note_wide_shuffle(pause.thread(), CALLER);
}

void __hipladder_check_hardware_atomic(Address address, size_t bytes) {
  const Buffer* const buffer = buffer_for_access(address, bytes, Mode::atomic_write, CALLER);
  if (buffer == nullptr || !buffer->is_fine_grained()) return;
  const Pause pause;
  report_hardware_atomic({&pause.thread(), address, bytes, Mode::atomic_write, CALLER}, *buffer);
}

void __hipladder_check_narrowing(Lanes ballot) {
  const Pause pause;
  if ((ballot & lanes_of(pause.thread().wave)) >> 32 != 0)
    report_lost_lanes(pause.thread(), CALLER);
}

void __hipladder_check_division(int) {
  const Pause pause;
  flush_reports();
  report_stop("Integer division by zero", &pause.thread(), false);
  std::fflush(nullptr);
  std::_Exit(1);
}

}  // extern "C"
