// The intrinsics that half precision and bfloat16 share. Each is an overload and no template, so
// that its arguments convert as they do in HIP.
#pragma once

#include "../hip_runtime.h"
#include "narrow_float.hpp"

namespace hipladder::cpu {
constexpr float saturated(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
}  // namespace hipladder::cpu

// NOLINTBEGIN(bugprone-macro-parentheses): types, names and operators take none.

#ifdef __HIP__
#define HIPLADDER_NARROW_ATOMIC(T)                                                              \
  HIPLADDER_DEVICE T atomicAdd(T* address, T value) { return add_by_swapping(address, value); } \
  HIPLADDER_DEVICE T unsafeAtomicAdd(T* address, T value) { return atomicAdd(address, value); }
#else
#define HIPLADDER_NARROW_ATOMIC(T)
#endif

// Each defines a function of one number, and its twin for a pair.
#define HIPLADDER_UNARY(One, Two, name, name2, result) \
  HIPLADDER_ANYWHERE One name(One narrow) {            \
    const double a = narrow;                           \
    return result;                                     \
  }                                                    \
  HIPLADDER_ANYWHERE Two name2(Two a) { return {name(a.x), name(a.y)}; }

#define HIPLADDER_BINARY(One, Two, name, name2, result)        \
  HIPLADDER_ANYWHERE One name(One a, One b) { return result; } \
  HIPLADDER_ANYWHERE Two name2(Two a, Two b) { return {name(a.x, b.x), name(a.y, b.y)}; }

#define HIPLADDER_TERNARY(One, Two, name, name2, result)              \
  HIPLADDER_ANYWHERE One name(One a, One b, One c) { return result; } \
  HIPLADDER_ANYWHERE Two name2(Two a, Two b, Two c) {                 \
    return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                \
  }

// The forms that end in u are also true if either is a NaN, and those with b ask it of both halves.
#define HIPLADDER_COMPARISON(One, Two, name, result)                 \
  HIPLADDER_ANYWHERE bool __h##name(One a, One b) { return result; } \
  HIPLADDER_ANYWHERE Two __h##name##2(Two a, Two b) {                \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};               \
  }                                                                  \
  HIPLADDER_ANYWHERE bool __hb##name##2(Two a, Two b) {              \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);               \
  }
#define HIPLADDER_COMPARISONS(One, Two, name, op)                              \
  HIPLADDER_COMPARISON(One, Two, name, !__hisnan(a) && !__hisnan(b) && a op b) \
  HIPLADDER_COMPARISON(One, Two, name##u, __hisnan(a) || __hisnan(b) || a op b)

#define HIPLADDER_MATH(One, Two, name, result) HIPLADDER_UNARY(One, Two, h##name, h2##name, result)

#define HIPLADDER_FROM(One, one, name, Number, mode, rounding)                            \
  HIPLADDER_ANYWHERE One __##name##2##one##_##mode(Number a) {                            \
    return One::from_bits(                                                                \
        One::Format::encode(static_cast<double>(a), hipladder::cpu::Rounding::rounding)); \
  }
#define HIPLADDER_INTEGER(name, Integer, One, one, mode, to, from)               \
  HIPLADDER_ANYWHERE Integer __##one##2##name##_##mode(One a) {                  \
    return hipladder::cpu::to_integer<Integer>(a, hipladder::cpu::Rounding::to); \
  }                                                                              \
  HIPLADDER_FROM(One, one, name, Integer, mode, from)
/// The conversions whose names end in `mode`. The other arguments say how they really round.
#define HIPLADDER_ROUNDED(One, one, mode, from_float, to_integer, from_integer)       \
  HIPLADDER_FROM(One, one, float, float, mode, from_float)                            \
  HIPLADDER_INTEGER(short, short, One, one, mode, to_integer, from_integer)           \
  HIPLADDER_INTEGER(ushort, unsigned short, One, one, mode, to_integer, from_integer) \
  HIPLADDER_INTEGER(int, int, One, one, mode, to_integer, from_integer)               \
  HIPLADDER_INTEGER(uint, unsigned, One, one, mode, to_integer, from_integer)         \
  HIPLADDER_INTEGER(ll, long long, One, one, mode, to_integer, from_integer)          \
  HIPLADDER_INTEGER(ull, unsigned long long, One, one, mode, to_integer, from_integer)
#define HIPLADDER_ROUNDED_AS_NAMED(One, one)  \
  HIPLADDER_ROUNDED(One, one, rn, rn, rn, rn) \
  HIPLADDER_ROUNDED(One, one, rz, rz, rz, rz) \
  HIPLADDER_ROUNDED(One, one, rd, rd, rd, rd) \
  HIPLADDER_ROUNDED(One, one, ru, ru, ru, ru)

/// `one` and `two` are the types' parts in the names of conversions. A fused multiply-add rounds to
/// `Fused` first. The two templates yield to a program's own, as HIP lacks them for bfloat16.
#define HIPLADDER_NARROW_FUNCTIONS(One, Two, one, two, Fused)                                      \
  HIPLADDER_ANYWHERE float __##one##2float(One a) { return a; }                                    \
  HIPLADDER_ANYWHERE One __float2##one(float a) { return a; }                                      \
  HIPLADDER_ANYWHERE One __double2##one(double a) { return a; }                                    \
  HIPLADDER_ANYWHERE short __##one##_as_short(One a) { return static_cast<short>(a.__x); }         \
  HIPLADDER_ANYWHERE unsigned short __##one##_as_ushort(One a) { return a.__x; }                   \
  HIPLADDER_ANYWHERE One __short_as_##one(short bits) { return One::from_bits(bits); }             \
  HIPLADDER_ANYWHERE One __ushort_as_##one(unsigned short bits) { return One::from_bits(bits); }   \
                                                                                                   \
  HIPLADDER_ANYWHERE Two make_##two(One low, One high) { return {low, high}; }                     \
  HIPLADDER_ANYWHERE Two __halves2##two(One low, One high) { return {low, high}; }                 \
  template <typename = void>                                                                       \
  HIPLADDER_ANYWHERE Two __floats2##two##_rn(float low, float high) {                              \
    return {low, high};                                                                            \
  }                                                                                                \
  HIPLADDER_ANYWHERE Two __float22##two##_rn(float2 a) { return {a.x, a.y}; }                      \
  template <typename = void>                                                                       \
  HIPLADDER_ANYWHERE Two __float2##two##_rn(float a) {                                             \
    return {a, a};                                                                                 \
  }                                                                                                \
  HIPLADDER_ANYWHERE Two __##one##2##two(One a) { return {a, a}; }                                 \
  HIPLADDER_ANYWHERE float2 __##two##2float2(Two a) { return {a.x, a.y}; }                         \
  HIPLADDER_ANYWHERE One __low2##one(Two a) { return a.x; }                                        \
  HIPLADDER_ANYWHERE One __high2##one(Two a) { return a.y; }                                       \
  HIPLADDER_ANYWHERE float __low2float(Two a) { return a.x; }                                      \
  HIPLADDER_ANYWHERE float __high2float(Two a) { return a.y; }                                     \
  HIPLADDER_ANYWHERE Two __low2##two(Two a) { return {a.x, a.x}; }                                 \
  HIPLADDER_ANYWHERE Two __high2##two(Two a) { return {a.y, a.y}; }                                \
  HIPLADDER_ANYWHERE Two __lows2##two(Two a, Two b) { return {a.x, b.x}; }                         \
  HIPLADDER_ANYWHERE Two __highs2##two(Two a, Two b) { return {a.y, b.y}; }                        \
  HIPLADDER_ANYWHERE Two __lowhigh2highlow(Two a) { return {a.y, a.x}; }                           \
                                                                                                   \
  HIPLADDER_ANYWHERE bool __hisnan(One a) { return (a.__x & 0x7fffU) > One::Format::infinity; }    \
  HIPLADDER_ANYWHERE Two __hisnan2(Two a) { return {__hisnan(a.x), __hisnan(a.y)}; }               \
  HIPLADDER_ANYWHERE int __hisinf(One a) { return (a.__x & 0x7fffU) == One::Format::infinity; }    \
  HIPLADDER_COMPARISONS(One, Two, eq, ==)                                                          \
  HIPLADDER_COMPARISONS(One, Two, ne, !=)                                                          \
  HIPLADDER_COMPARISONS(One, Two, lt, <)                                                           \
  HIPLADDER_COMPARISONS(One, Two, le, <=)                                                          \
  HIPLADDER_COMPARISONS(One, Two, gt, >)                                                           \
  HIPLADDER_COMPARISONS(One, Two, ge, >=)                                                          \
                                                                                                   \
  HIPLADDER_UNARY(One, Two, __hneg, __hneg2, -a)                                                   \
  HIPLADDER_UNARY(One, Two, __habs, __habs2, fabs(a))                                              \
  HIPLADDER_BINARY(One, Two, __hadd, __hadd2, a + b)                                               \
  HIPLADDER_BINARY(One, Two, __hsub, __hsub2, a - b)                                               \
  HIPLADDER_BINARY(One, Two, __hmul, __hmul2, (a * b))                                             \
  HIPLADDER_BINARY(One, Two, __hdiv, __h2div, a / b)                                               \
  HIPLADDER_BINARY(One, Two, __hmax, __hmax2, __hisnan(b) || a > b ? a : b)                        \
  HIPLADDER_BINARY(One, Two, __hmin, __hmin2, __hisnan(b) || a < b ? a : b)                        \
  HIPLADDER_BINARY(One, Two, __hadd_sat, __hadd2_sat, hipladder::cpu::saturated(a + b))            \
  HIPLADDER_BINARY(One, Two, __hsub_sat, __hsub2_sat, hipladder::cpu::saturated(a - b))            \
  HIPLADDER_BINARY(One, Two, __hmul_sat, __hmul2_sat, hipladder::cpu::saturated(a* b))             \
  HIPLADDER_TERNARY(One, Two, __hfma, __hfma2,                                                     \
                    static_cast<Fused>(static_cast<double>(a) * static_cast<double>(b) +           \
                                       static_cast<double>(c)))                                    \
  HIPLADDER_TERNARY(One, Two, __hfma_sat, __hfma2_sat, hipladder::cpu::saturated(__hfma(a, b, c))) \
                                                                                                   \
  HIPLADDER_MATH(One, Two, ceil, ceil(a))                                                          \
  HIPLADDER_MATH(One, Two, floor, floor(a))                                                        \
  HIPLADDER_MATH(One, Two, rint, rint(a))                                                          \
  HIPLADDER_MATH(One, Two, trunc, trunc(a))                                                        \
  HIPLADDER_MATH(One, Two, sin, sin(a))                                                            \
  HIPLADDER_MATH(One, Two, cos, cos(a))                                                            \
  HIPLADDER_MATH(One, Two, exp, exp(a))                                                            \
  HIPLADDER_MATH(One, Two, exp2, exp2(a))                                                          \
  HIPLADDER_MATH(One, Two, exp10, exp10(a))                                                        \
  HIPLADDER_MATH(One, Two, log, log(a))                                                            \
  HIPLADDER_MATH(One, Two, log2, log2(a))                                                          \
  HIPLADDER_MATH(One, Two, log10, log10(a))                                                        \
  HIPLADDER_MATH(One, Two, sqrt, sqrt(a))                                                          \
  HIPLADDER_MATH(One, Two, rsqrt, 1 / sqrt(a))                                                     \
  HIPLADDER_MATH(One, Two, rcp, 1 / a)                                                             \
                                                                                                   \
  HIPLADDER_NARROW_ATOMIC(One)                                                                     \
  HIPLADDER_NARROW_ATOMIC(Two)

// NOLINTEND(bugprone-macro-parentheses)
