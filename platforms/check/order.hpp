// Which earlier accesses happen before the running thread's next one.
#pragma once

#include <array>
#include <cstdint>

#include "platforms/cpu/src/limits.hpp"
#include "thread.hpp"

namespace hipladder::checker {

inline constexpr unsigned max_waves = cpu::max_block_threads / cpu::narrowest_wave;

/// Whatever a group did before one of these times, all of the group has seen.
struct Clock {
  Time now = 1;
  Time launch = 1;
  Time block = 1;
  Time barrier = 1;
  std::array<Time, max_waves> wave{};
  unsigned lane_bits = 6;
};

extern Clock clock;

/// By its own order, a barrier or a whole wave's meeting: all that most kernels use.
[[gnu::always_inline]] inline bool plainly_precedes(Access earlier, const Thread& thread) {
  const Time time = earlier.time();
  if (time < clock.block) return time < clock.launch;
  return time < clock.barrier || earlier.rank() == thread.rank ||
         (earlier.rank() >> clock.lane_bits == thread.wave && time < clock.wave[thread.wave]);
}

/// Also by a meeting of some lanes, or by a fence and atomics.
bool precedes(Access earlier, const Thread& thread);

/// Whether the thread has heard, through atomics, of something published at `time` or later.
bool has_acquired_since(const Thread& thread, Time time);

/// The block's position in the grid, with x varying fastest.
std::uint64_t block_rank_of(Access access);

void order_launch(int wave_size);
void order_block();
void order_barrier();
void order_wave(unsigned wave, std::uint64_t lanes, bool whole);

enum class Scope { block, device };

void order_fence(Thread& thread, Scope scope);
void order_atomic_read(Thread& thread, Address address);
void order_atomic_write(Thread& thread, Address address);

}  // namespace hipladder::checker
