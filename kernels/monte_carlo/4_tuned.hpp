// Rung 4: the hardware's approximations, whose error is far below the error bar.
#pragma once

#include "kernels/monte_carlo/3_fused.hpp"
#include "kernels/vendor_math.hpp"

namespace hipladder::monte_carlo {

struct Fast {
  __device__ static float exp(float x) { return fast_exp(x); }
  __device__ static float log(float x) { return fast_log(x); }
  /// An approximate logarithm can have the wrong sign near 1, and so `x` can be just below 0.
  __device__ static float sqrt(float x) { return x > 0 ? x * fast_rsqrt(x) : 0; }
  __device__ static float sin(float x) { return fast_sin(x); }
  __device__ static float cos(float x) { return fast_cos(x); }
};

}  // namespace hipladder::monte_carlo
