// Barriers, shuffles and votes, all built on two calls into the scheduler.
#pragma once

#include <cstdint>
#include <type_traits>

#include "language.hpp"

namespace hipladder::cpu {

/// What the lanes of a wave brought to one wave operation.
struct WaveExchange {
  std::uint64_t present;  ///< A bit for each lane that took part.
  std::uint64_t values[64];
};

/// Waits for every thread of the block that has not returned, and counts their true votes.
int meet_block(bool vote) noexcept;

/// Waits for every lane of the wave that has not returned. The result lasts until the next call.
const WaveExchange& meet_wave(std::uint64_t value) noexcept;

/// The `value` of lane `source`, or zero if that lane has returned or does not exist.
template <typename T>
auto read_lane(T value, unsigned source) {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(std::uint64_t),
                "HIP shuffles numbers of up to 64 bits; shuffle a struct member by member");
  auto promoted = +value;  // HIP has no overloads for types narrower than int.
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &promoted, sizeof promoted);
  const WaveExchange& exchange = meet_wave(bits);
  source %= 64;
  bits = (exchange.present >> source & 1) != 0 ? exchange.values[source] : 0;
  __builtin_memcpy(&promoted, &bits, sizeof promoted);
  return promoted;
}

}  // namespace hipladder::cpu

inline void __syncthreads() { hipladder::cpu::meet_block(false); }
inline int __syncthreads_count(int predicate) { return hipladder::cpu::meet_block(predicate != 0); }
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
inline int __syncthreads_and(int predicate) { return __syncthreads_count(predicate == 0) == 0; }

inline void __syncwarp() { hipladder::cpu::meet_wave(0); }

inline unsigned long long __ballot(int predicate) {
  const auto& exchange = hipladder::cpu::meet_wave(predicate != 0);
  std::uint64_t votes = 0;
  for (int lane = 0; lane < warpSize; ++lane) votes |= (exchange.values[lane] & 1) << lane;
  return votes & exchange.present;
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
