// Keys of one digit have to keep their order, so atomics cannot hand out their places. Instead a
// *group* of `narrowest_wave` threads goes through neighbouring keys in order.
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/platform.hpp>

namespace hipladder::detail {

inline constexpr unsigned radix_bits = 8;
inline constexpr unsigned radix = 1U << radix_bits;

/// The first item of a thread, whose slots lie `narrowest_wave` apart.
__device__ __forceinline__ unsigned first_in_group(unsigned slots, unsigned thread) {
  return thread / narrowest_wave * narrowest_wave * slots + thread % narrowest_wave;
}

/// By group and digit, in shared memory.
template <unsigned Threads, typename Count>
struct GroupCounts {
  Count counts[Threads / narrowest_wave][radix];

  [[nodiscard]] __device__ Count& of(unsigned digit) {
    return counts[threadIdx.x / narrowest_wave][digit];
  }

  __device__ __forceinline__ void clear() {
    for (unsigned i = 0; i < radix; i += narrowest_wave) of(i + threadIdx.x % narrowest_wave) = 0;
  }

  /// `of(digit)++`, as if the lanes took turns. Every thread calls.
  __device__ __forceinline__ unsigned count_in_order(unsigned digit) {
    const unsigned lane = threadIdx.x % narrowest_wave;
    const unsigned peers = lanes_that_match<radix_bits>(digit);
    wave_barrier();
    const unsigned rank = of(digit) + __popc(peers & low_mask(lane));
    wave_barrier();
    if (peers >> lane == 1) of(digit) = static_cast<Count>(rank + 1);
    return rank;
  }

  /// Turns the counts into places, digit by digit. Thread d looks after digit d: it gets that
  /// digit's count, and gives its first place. Every thread calls.
  template <typename StartOf>
  __device__ __forceinline__ void to_places(StartOf start_of) {
    const bool has_digit = threadIdx.x < radix;
    unsigned count = 0;
    __syncthreads();
    HIPLADDER_UNROLL
    for (const auto& of_group : counts) count += has_digit ? of_group[threadIdx.x] : 0;
    unsigned place = start_of(count);
    HIPLADDER_UNROLL
    for (auto& of_group : counts) {
      if (!has_digit) continue;
      const unsigned in_group = of_group[threadIdx.x];
      of_group[threadIdx.x] = static_cast<Count>(place);
      place += in_group;
    }
    __syncthreads();
  }
};

}  // namespace hipladder::detail
