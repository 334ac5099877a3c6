// Barriers, shuffles, votes, matches and reductions.
#pragma once

#include <type_traits>

#include "language.hpp"

namespace hipladder::cpu {

/// HIP shuffles numbers of up to 64 bits, and has no overloads for integers narrower than int.
/// A program may add its own for a struct.
template <typename T, typename = void>
struct Shuffled {};

template <typename T>
struct Shuffled<
    T, std::enable_if_t<sizeof(+T{}) <= 8 && !std::is_pointer_v<T> && !std::is_class_v<T>>> {
  using type = decltype(+T{});
};

template <typename T>
struct Shuffled<T, typename T::IsNarrowFloat> {
  using type = T;
};

/// The first argument of a _sync function.
struct Mask {
  template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, Lanes>>>
  HIPLADDER_DEVICE Mask(T mask, bool is_given = true)
      : lanes(static_cast<Lanes>(mask)), is_users(is_given) {
#ifndef HIPLADDER_CUDA
    static_assert(sizeof(T) == 8, "HIP's masks have 64 bits, so write ~0ULL for the whole wave");
#endif
  }

  Lanes lanes;
  bool is_users;  ///< So it must name just the lanes that call.
};

/// On AMD's GPUs the lanes that reach a call take part in it, so a mask can only narrow it.
struct AmongThoseHere {
  Mask mask{~0ULL, false};

  HIPLADDER_DEVICE void announce() const {
    if (mask.is_users) __hipladder_check_mask(mask.lanes);
  }
  HIPLADDER_DEVICE void wait() const {
    announce();
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  }
  HIPLADDER_DEVICE Lanes vote(bool yes) const {
    return announce(), __hipladder_ballot(__builtin_amdgcn_ballot_w64(yes) & mask.lanes);
  }
  HIPLADDER_DEVICE unsigned read(unsigned word, unsigned source) const {
    return announce(),
           __builtin_amdgcn_ds_bpermute(static_cast<int>(source * 4), static_cast<int>(word));
  }
};

/// In CUDA the lanes of a mask wait for each other, which no instruction of AMD's does.
struct AmongThoseNamed {
  Mask mask;

  template <Wait kind>
  HIPLADDER_DEVICE const Exchange& join(unsigned offer) const {
    AmongThoseHere{mask}.announce();
    __hipladder_exchange()->masks[__hipladder_rank()] = mask.lanes;
    return meet<kind, true>(offer);
  }
  HIPLADDER_DEVICE void wait() const { join<Wait::wave_barrier>(0); }
  HIPLADDER_DEVICE Lanes vote(bool yes) const { return join<Wait::votes>(yes).votes & mask.lanes; }
  HIPLADDER_DEVICE unsigned read(unsigned word, unsigned source) const {
    return join<Wait::offers>(word).met[source % 64];
  }
};

/// The `value` of lane `source`, or zero if that lane is not there.
template <typename Among, typename T>
HIPLADDER_DEVICE T read_lane(Among among, T value, unsigned source) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  const unsigned long long low = among.read(static_cast<unsigned>(bits), source);
  __hipladder_check_sources(Lanes{1} << source % 64);
  if constexpr (sizeof value > 4) bits = among.read(static_cast<unsigned>(bits >> 32), source);
  bits = bits << 32 | low;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

// The lane that each kind of shuffle reads. `width`, a power of two, splits the wave into groups
// that each number their lanes from zero.

HIPLADDER_DEVICE unsigned lane_at(int source, int width) {
  if (width == 64) __hipladder_check_wide_shuffle(static_cast<unsigned>(source));
  const auto last = static_cast<unsigned>(width - 1);
  return (__lane_id() & ~last) | (static_cast<unsigned>(source) & last);
}

HIPLADDER_DEVICE unsigned lane_below(unsigned delta, int width) {
  const unsigned lane = __lane_id();
  return delta <= (lane & static_cast<unsigned>(width - 1)) ? lane - delta : lane;
}

HIPLADDER_DEVICE unsigned lane_above(unsigned delta, int width) {
  const unsigned lane = __lane_id();
  return delta <= (~lane & static_cast<unsigned>(width - 1)) ? lane + delta : lane;
}

/// A lane may read from an earlier group, but keeps its own value if the partner is in a later one.
HIPLADDER_DEVICE unsigned lane_across(int mask, int width) {
  const unsigned lane = __lane_id();
  const unsigned partner = lane ^ static_cast<unsigned>(mask);
  return partner <= (lane | static_cast<unsigned>(width - 1)) ? partner : lane;
}

/// The lanes whose `value` has the same bits.
template <typename Among, typename T>
HIPLADDER_DEVICE Lanes match_lanes(Among among, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  Lanes same = 0;
  for (Lanes rest = among.vote(true); rest != 0; rest &= rest - 1) {
    if (read_lane(among, bits, __builtin_ctzll(rest)) == bits) same |= rest & -rest;
  }
  return same;
}

/// Combines the lanes' values, from the lowest up.
template <typename Among, typename T, typename Combine>
HIPLADDER_DEVICE T reduce_lanes(Among among, T value, Combine combine) {
  Lanes rest = among.vote(true);
  T result = read_lane(among, value, __builtin_ctzll(rest));
  while ((rest &= rest - 1) != 0)
    result = static_cast<T>(combine(result, read_lane(among, value, __builtin_ctzll(rest))));
  return result;
}

}  // namespace hipladder::cpu

HIPLADDER_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
HIPLADDER_DEVICE int __syncthreads_count(int predicate) {
  using namespace hipladder::cpu;
  return static_cast<int>(meet<Wait::block_votes>(predicate != 0).block_votes);
}
HIPLADDER_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
HIPLADDER_DEVICE int __syncthreads_and(int predicate) {
  return __syncthreads_count(predicate == 0) == 0;
}

// A program may have files in both languages, whose functions of one name must then differ.
#ifdef HIPLADDER_CUDA
inline namespace hipladder_cuda {
using hipladder_lanes = unsigned;
using hipladder_among = hipladder::cpu::AmongThoseNamed;
#else
inline namespace hipladder_hip {
using hipladder_lanes = unsigned long long;
using hipladder_among = hipladder::cpu::AmongThoseHere;
#endif

HIPLADDER_DEVICE void __syncwarp(hipladder::cpu::Mask mask = {~0ULL, false}) {
  hipladder_among{mask}.wait();
}

HIPLADDER_DEVICE hipladder_lanes __ballot(int predicate) {
  return hipladder::cpu::AmongThoseHere{}.vote(predicate != 0);
}
HIPLADDER_DEVICE hipladder_lanes __ballot_sync(hipladder::cpu::Mask mask, int predicate) {
  return hipladder_among{mask}.vote(predicate != 0);
}

HIPLADDER_DEVICE hipladder_lanes __activemask() { return __ballot(1); }
HIPLADDER_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
HIPLADDER_DEVICE int __all(int predicate) { return __ballot(predicate == 0) == 0; }
HIPLADDER_DEVICE int __any_sync(hipladder::cpu::Mask mask, int predicate) {
  return hipladder_among{mask}.vote(predicate != 0) != 0;
}
HIPLADDER_DEVICE int __all_sync(hipladder::cpu::Mask mask, int predicate) {
  return hipladder_among{mask}.vote(predicate == 0) == 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): names and types take none.
#define HIPLADDER_SHUFFLE(name, Operand, source)                                           \
  template <typename T, typename Result = typename hipladder::cpu::Shuffled<T>::type>      \
  HIPLADDER_DEVICE Result name(T value, Operand operand, int width = warpSize) {           \
    using namespace hipladder::cpu;                                                        \
    return read_lane(AmongThoseHere{}, Result(value), source(operand, width));             \
  }                                                                                        \
  template <typename T, typename Result = typename hipladder::cpu::Shuffled<T>::type>      \
  HIPLADDER_DEVICE Result name##_sync(hipladder::cpu::Mask mask, T value, Operand operand, \
                                      int width = warpSize) {                              \
    using namespace hipladder::cpu;                                                        \
    return read_lane(hipladder_among{mask}, Result(value), source(operand, width));        \
  }

#define HIPLADDER_REDUCTION(name, result)                                               \
  template <typename T>                                                                 \
  HIPLADDER_DEVICE T __reduce_##name##_sync(hipladder::cpu::Mask mask, T value) {       \
    return reduce_lanes(hipladder_among{mask}, value, [](T a, T b) { return result; }); \
  }
// NOLINTEND(bugprone-macro-parentheses)

HIPLADDER_SHUFFLE(__shfl, int, lane_at)
HIPLADDER_SHUFFLE(__shfl_up, unsigned, lane_below)
HIPLADDER_SHUFFLE(__shfl_down, unsigned, lane_above)
HIPLADDER_SHUFFLE(__shfl_xor, int, lane_across)
#undef HIPLADDER_SHUFFLE

HIPLADDER_REDUCTION(add, a + b)
HIPLADDER_REDUCTION(min, b < a ? b : a)
HIPLADDER_REDUCTION(max, a < b ? b : a)
HIPLADDER_REDUCTION(and, (a & b))
HIPLADDER_REDUCTION(or, a | b)
HIPLADDER_REDUCTION(xor, a ^ b)
#undef HIPLADDER_REDUCTION

template <typename T>
HIPLADDER_DEVICE hipladder_lanes __match_any(T value) {
  return match_lanes(hipladder::cpu::AmongThoseHere{}, value);
}

template <typename T>
HIPLADDER_DEVICE hipladder_lanes __match_any_sync(hipladder::cpu::Mask mask, T value) {
  return match_lanes(hipladder_among{mask}, value);
}

template <typename T>
HIPLADDER_DEVICE hipladder_lanes __match_all_sync(hipladder::cpu::Mask mask, T value,
                                                  int* all_match) {
  const hipladder_lanes same = __match_any_sync(mask, value);
  *all_match = same == __ballot_sync(mask, 1);
  return *all_match != 0 ? same : 0;
}

template <typename T>
HIPLADDER_DEVICE hipladder_lanes __match_all(T value, int* all_match) {
  return __match_all_sync({hipladder::cpu::Lanes{__activemask()}, false}, value, all_match);
}

}  // namespace hipladder_hip

#define __mbcnt_lo __builtin_amdgcn_mbcnt_lo
#define __mbcnt_hi __builtin_amdgcn_mbcnt_hi
