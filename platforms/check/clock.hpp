// The order that launches, blocks and barriers give to accesses.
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
  bool has_wave_barrier = false;  ///< Since the block's last barrier.
  Time some_lanes_met = 0;        ///< When a part of a wave last did, without the rest.
};

extern Clock clock;

/// For each thread, how far it has seen each lane of its wave at such meetings.
extern Time lanes_met[cpu::max_block_threads][64];

inline constexpr unsigned another_block = ~0U;

/// Zero if the access is older than `oldest`, or comes first by its thread's own order or by a
/// barrier: all that most kernels use. Otherwise it grows with the barrier that it would take.
template <bool has_wave_barrier = true>
[[gnu::always_inline]] inline unsigned distance(Access earlier, Time oldest, const Thread& thread) {
  const Time time = earlier.time();
  if (time < clock.block) return time < oldest ? 0 : another_block;
  if (time < clock.barrier) return 0;
  const unsigned apart = earlier.rank() ^ thread.rank;
  if (!has_wave_barrier || apart == 0 || apart >> clock.lane_bits != 0) return apart;
  const bool have_met =
      time < clock.wave[thread.wave] ||
      (time < clock.some_lanes_met && time < lanes_met[thread.rank][earlier.rank() % 64]);
  return have_met ? 0 : apart;
}

template <typename Visit>
void for_each_rank(unsigned wave, cpu::Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit((wave << clock.lane_bits) + __builtin_ctzll(lanes));
}

/// The block's position in the grid, with x varying fastest.
std::uint64_t block_rank_of(Access access);

/// When the block that made the access started.
Time block_start_of(Access access);

Time tick();

/// From here on, every access so far happens before every new one. Returns whether the clock, being
/// past `rewind_after`, was set back, which makes every time kept elsewhere meaningless.
bool restart_clock(Time rewind_after);

void clock_block(std::uint64_t rank);
void clock_barrier();
void clock_wave(unsigned wave, cpu::Lanes lanes, bool whole);

}  // namespace hipladder::checker
