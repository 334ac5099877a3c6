// Barriers, shuffles and votes, built on two kinds of meeting: of a block, and of a wave.
#pragma once

#include <cstdint>
#include <type_traits>

#include "language.hpp"

namespace hipladder::cpu {

/// Where a fiber stopped.
using Context = void*;

/// A thread whose turn has come is handed the previous thread's context, and must save it here.
/// Leaving that to the kernel lets the scheduler jump straight from one thread into the next: a
/// return after the switch would be mispredicted, which costs as much as the switch itself.
extern __thread Context* previous_context;
inline void resume(Context previous) { *previous_context = previous; }

/// Waits for every thread of the block that has not returned.
[[nodiscard]] Context meet_block(Block& block, bool vote);
/// How many voted true at the last barrier.
[[gnu::pure]] int block_votes(const Block& block);

/// Waits for every lane of the wave that has not returned.
[[nodiscard]] Context meet_wave(Block& block, std::uint64_t offer);
/// What each of 64 lanes offered at the wave's last meeting: zero for one that was not there.
[[gnu::pure]] const std::uint64_t* wave_offers(const Block& block);

inline int vote_in_block(bool vote) {
  resume(meet_block(*current_block, vote));
  return block_votes(*current_block);
}

inline const std::uint64_t* exchange_in_wave(std::uint64_t offer) {
  resume(meet_wave(*current_block, offer));
  return wave_offers(*current_block);
}

/// The `value` of lane `source`, or zero if that lane has returned or does not exist.
template <typename T>
auto read_lane(T value, unsigned source) {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(std::uint64_t),
                "HIP shuffles numbers of up to 64 bits; shuffle a struct member by member");
  auto promoted = +value;  // HIP has no overloads for types narrower than int.
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &promoted, sizeof promoted);
  bits = exchange_in_wave(bits)[source % 64];
  __builtin_memcpy(&promoted, &bits, sizeof promoted);
  return promoted;
}

}  // namespace hipladder::cpu

inline void __syncthreads() { hipladder::cpu::vote_in_block(false); }
inline int __syncthreads_count(int predicate) {
  return hipladder::cpu::vote_in_block(predicate != 0);
}
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
inline int __syncthreads_and(int predicate) { return __syncthreads_count(predicate == 0) == 0; }

inline void __syncwarp() { hipladder::cpu::exchange_in_wave(0); }

inline unsigned long long __ballot(int predicate) {
  const std::uint64_t* const offers = hipladder::cpu::exchange_in_wave(predicate != 0);
  std::uint64_t votes = 0;
  for (int lane = 0; lane < warpSize; ++lane) votes |= offers[lane] << lane;
  return votes;
}

inline int __any(int predicate) { return __ballot(predicate) != 0; }
inline int __all(int predicate) { return __ballot(predicate == 0) == 0; }

// `width`, a power of two, splits the wave into groups that each number their lanes from zero.

template <typename T>
auto __shfl(T value, int source, int width = warpSize) {
  const auto last = static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value,
                                   (__lane_id() & ~last) | (static_cast<unsigned>(source) & last));
}

template <typename T>
auto __shfl_up(T value, unsigned delta, int width = warpSize) {
  const unsigned lane = __lane_id();
  const unsigned lanes_below = lane & static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, delta <= lanes_below ? lane - delta : lane);
}

template <typename T>
auto __shfl_down(T value, unsigned delta, int width = warpSize) {
  const unsigned lane = __lane_id();
  const unsigned lanes_above = ~lane & static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, delta <= lanes_above ? lane + delta : lane);
}

/// A lane may read from an earlier group, but keeps its own value if the partner is in a later one.
template <typename T>
auto __shfl_xor(T value, int mask, int width = warpSize) {
  const unsigned lane = __lane_id();
  const unsigned partner = lane ^ static_cast<unsigned>(mask);
  const unsigned last_of_group = lane | static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, partner <= last_of_group ? partner : lane);
}
