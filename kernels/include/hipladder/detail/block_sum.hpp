#pragma once

#include <hipladder/platform.hpp>

namespace hipladder::detail {

/// The sum of `value` over the threads before this one. Every thread of the block calls, and
/// passes a barrier before it calls again.
template <unsigned Threads, typename Count>
__device__ __forceinline__ Count sum_before(Count value) {
  constexpr unsigned groups = Threads / narrowest_wave;
  __shared__ Count group_sums[groups];
  const unsigned thread = fresh_thread_index();
  const unsigned lane = thread % narrowest_wave;
  const unsigned group = thread / narrowest_wave;

  Count before = 0;
  HIPLADDER_UNROLL
  for (unsigned distance = 1; distance < narrowest_wave; distance *= 2) {
    const Count other = shuffle_xor(value, distance);
    if ((lane & distance) != 0) before += other;
    value += other;
  }
  if (lane == 0) group_sums[group] = value;
  __syncthreads();
  Count earlier = lane % groups < group ? group_sums[lane % groups] : 0;
  HIPLADDER_UNROLL
  for (unsigned distance = 1; distance < groups; distance *= 2)
    earlier += shuffle_xor(earlier, distance);
  return before + earlier;
}

}  // namespace hipladder::detail
