// Reductions whose result goes to every thread that took part.
#pragma once

#include <hipladder/platform.hpp>

#include <cmath>

namespace hipladder::softmax {

inline constexpr unsigned largest_block = 1024;

struct Max {
  /// The lowest finite half. With -infinity, a masked score would make score - max a NaN.
  static constexpr float identity = -65504;
  __device__ static float combine(float a, float b) { return fmaxf(a, b); }
};

struct Sum {
  static constexpr float identity = 0;
  __device__ static float combine(float a, float b) { return a + b; }
};

/// Reduces each group of `lanes` consecutive lanes. `lanes` is a power of two, at most a wave.
template <typename Operation>
__device__ float reduce_lanes(float value, unsigned lanes) {
  for (unsigned bit = 1; bit < lanes; bit *= 2)
    value = Operation::combine(value, shuffle_xor(value, bit));
  return value;
}

/// The whole block must call it, and only once for each Operation: a second call would race.
template <typename Operation>
__device__ float reduce_block(float value) {
  __shared__ float of_wave[largest_block / narrowest_wave];
  const unsigned lane = threadIdx.x % wave_size();
  value = reduce_lanes<Operation>(value, wave_size());
  if (lane == 0) of_wave[threadIdx.x / wave_size()] = value;
  __syncthreads();
  value = lane < blockDim.x / wave_size() ? of_wave[lane] : Operation::identity;
  return reduce_lanes<Operation>(value, wave_size());
}

}  // namespace hipladder::softmax
