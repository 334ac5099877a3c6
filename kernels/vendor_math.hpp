// The hardware's quick approximations, which each take an instruction or two. They lose the last
// few bits, and make no promise for the tiniest floats. HIP-CPU has only the precise functions.
#pragma once

#include <hipladder/platform.hpp>

#include <cmath>

namespace hipladder {

/// 1 / sqrt(x). HIP's rsqrtf is this instruction, and a few more that rescale a subnormal x.
__device__ inline float fast_rsqrt(float x) {
#if defined(__CUDACC__)
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#elif defined(HIPLADDER_AMD_GPU)
  return __builtin_amdgcn_rsqf(x);
#else
  return 1 / sqrtf(x);
#endif
}

#if defined(__HIP_CPU_RT__)
inline float fast_exp(float x) { return expf(x); }
inline float fast_log(float x) { return logf(x); }
inline float fast_sin(float x) { return sinf(x); }
inline float fast_cos(float x) { return cosf(x); }
#else
__device__ inline float fast_exp(float x) { return __expf(x); }
__device__ inline float fast_log(float x) { return __logf(x); }
__device__ inline float fast_sin(float x) { return __sinf(x); }
__device__ inline float fast_cos(float x) { return __cosf(x); }
#endif

}  // namespace hipladder
