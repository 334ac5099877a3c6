// The mathematics that HIP has beyond the C library's. The fast forms are exact here.
#pragma once

#include <math.h>

#include <limits>

namespace hipladder::cpu {

/// A GPU converts a number that is out of range to the nearest limit, and a NaN to zero.
template <typename Integer>
Integer saturate(double whole) {
  using Limits = std::numeric_limits<Integer>;
  return isnan(whole) ? 0 : static_cast<Integer>(fmin(fmax(whole, Limits::min()), Limits::max()));
}

}  // namespace hipladder::cpu

// Macros, because the C library declares these names but does not export them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __powf powf

// From version 2.41 the GNU C library has the first four, and from 2.42 the next two.
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 41
inline double sinpi(double x) { return sin(M_PI * x); }
inline double cospi(double x) { return cos(M_PI * x); }
inline float sinpif(float x) { return static_cast<float>(sinpi(x)); }
inline float cospif(float x) { return static_cast<float>(cospi(x)); }
#endif
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif

inline float rcbrtf(float x) { return 1 / cbrtf(x); }
inline float norm3df(float x, float y, float z) { return hypotf(hypotf(x, y), z); }
inline float normcdff(float x) { return erfcf(-x / sqrtf(2)) / 2; }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dsub_rn(double a, double b) { return a - b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline double __ddiv_rn(double a, double b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline double __dsqrt_rn(double x) { return sqrt(x); }

inline int __float2int_rn(float x) { return hipladder::cpu::saturate<int>(nearbyintf(x)); }
inline int __float2int_rz(float x) { return hipladder::cpu::saturate<int>(truncf(x)); }
inline int __float2int_rd(float x) { return hipladder::cpu::saturate<int>(floorf(x)); }
inline int __float2int_ru(float x) { return hipladder::cpu::saturate<int>(ceilf(x)); }
inline unsigned __float2uint_rn(float x) {
  return hipladder::cpu::saturate<unsigned>(nearbyintf(x));
}
inline unsigned __float2uint_rz(float x) { return hipladder::cpu::saturate<unsigned>(truncf(x)); }
inline unsigned __float2uint_rd(float x) { return hipladder::cpu::saturate<unsigned>(floorf(x)); }
inline unsigned __float2uint_ru(float x) { return hipladder::cpu::saturate<unsigned>(ceilf(x)); }
inline int __double2int_rn(double x) { return hipladder::cpu::saturate<int>(nearbyint(x)); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
inline float __double2float_rn(double x) { return static_cast<float>(x); }
