// Barriers, shuffles and votes, built on two kinds of meeting: of a block, and of a wave.
#pragma once

#include <cstdint>
#include <type_traits>

#include "meetings.hpp"

namespace hipladder::cpu {

/// The `value` of lane `source`, or zero if that lane has returned or does not exist.
template <typename T>
auto read_lane(T value, unsigned source, Site site) {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(std::uint64_t),
                "HIP shuffles numbers of up to 64 bits; shuffle a struct member by member");
  auto promoted = +value;  // HIP has no overloads for types narrower than int.
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &promoted, sizeof promoted);
  bits = exchange_in_wave(bits, source % 64, site);
  __builtin_memcpy(&promoted, &bits, sizeof promoted);
  return promoted;
}

}  // namespace hipladder::cpu

// A last parameter that callers leave out, and that tells the checker which call this is.
#define HIPLADDER_SITE hipladder::cpu::Site site = hipladder::cpu::Site::here()

inline void __syncthreads(HIPLADDER_SITE) { hipladder::cpu::vote_in_block(false, site); }
inline int __syncthreads_count(int predicate, HIPLADDER_SITE) {
  return hipladder::cpu::vote_in_block(predicate != 0, site);
}
inline int __syncthreads_or(int predicate, HIPLADDER_SITE) {
  return __syncthreads_count(predicate, site) != 0;
}
inline int __syncthreads_and(int predicate, HIPLADDER_SITE) {
  return __syncthreads_count(predicate == 0, site) == 0;
}

inline void __syncwarp(unsigned long long /*mask*/ = ~0ULL, HIPLADDER_SITE) {
  hipladder::cpu::wait_for_wave(site);
}

// AMD's spelling of __syncwarp. Here the barrier alone orders the wave's accesses.
#define __builtin_amdgcn_wave_barrier __syncwarp

inline unsigned long long __ballot(int predicate, HIPLADDER_SITE) {
  return hipladder::cpu::vote_in_wave(predicate != 0, site);
}

inline int __any(int predicate, HIPLADDER_SITE) { return __ballot(predicate, site) != 0; }
inline int __all(int predicate, HIPLADDER_SITE) { return __ballot(predicate == 0, site) == 0; }
inline unsigned long long __activemask(HIPLADDER_SITE) { return __ballot(1, site); }

// `width`, a power of two, splits the wave into groups that each number their lanes from zero.

template <typename T>
auto __shfl(T value, int source, int width = warpSize, HIPLADDER_SITE) {
  const auto last = static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(
      value, (__lane_id() & ~last) | (static_cast<unsigned>(source) & last), site);
}

template <typename T>
auto __shfl_up(T value, unsigned delta, int width = warpSize, HIPLADDER_SITE) {
  const unsigned lane = __lane_id();
  const unsigned lanes_below = lane & static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, delta <= lanes_below ? lane - delta : lane, site);
}

template <typename T>
auto __shfl_down(T value, unsigned delta, int width = warpSize, HIPLADDER_SITE) {
  const unsigned lane = __lane_id();
  const unsigned lanes_above = ~lane & static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, delta <= lanes_above ? lane + delta : lane, site);
}

/// A lane may read from an earlier group, but keeps its own value if the partner is in a later one.
template <typename T>
auto __shfl_xor(T value, int mask, int width = warpSize, HIPLADDER_SITE) {
  const unsigned lane = __lane_id();
  const unsigned partner = lane ^ static_cast<unsigned>(mask);
  const unsigned last_of_group = lane | static_cast<unsigned>(width - 1);
  return hipladder::cpu::read_lane(value, partner <= last_of_group ? partner : lane, site);
}

// As on AMD GPUs, the lanes that reach a call take part in it, so a mask can only narrow a vote.

inline unsigned long long __ballot_sync(unsigned long long mask, int predicate, HIPLADDER_SITE) {
  return __ballot(predicate, site) & mask;
}
inline int __any_sync(unsigned long long mask, int predicate, HIPLADDER_SITE) {
  return __ballot_sync(mask, predicate, site) != 0;
}
inline int __all_sync(unsigned long long mask, int predicate, HIPLADDER_SITE) {
  return __ballot_sync(mask, predicate == 0, site) == 0;
}

template <typename T>
auto __shfl_sync(unsigned long long /*mask*/, T value, int source, int width = warpSize,
                 HIPLADDER_SITE) {
  return __shfl(value, source, width, site);
}

template <typename T>
auto __shfl_up_sync(unsigned long long /*mask*/, T value, unsigned delta, int width = warpSize,
                    HIPLADDER_SITE) {
  return __shfl_up(value, delta, width, site);
}

template <typename T>
auto __shfl_down_sync(unsigned long long /*mask*/, T value, unsigned delta, int width = warpSize,
                      HIPLADDER_SITE) {
  return __shfl_down(value, delta, width, site);
}

template <typename T>
auto __shfl_xor_sync(unsigned long long /*mask*/, T value, int lane_mask, int width = warpSize,
                     HIPLADDER_SITE) {
  return __shfl_xor(value, lane_mask, width, site);
}

#undef HIPLADDER_SITE
