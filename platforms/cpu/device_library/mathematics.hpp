// The functions of OCML, ROCm's library of mathematics, that clang's headers call. They come from
// the host's C library, so their last bits may differ from a GPU's.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): types and names take none.
#define OF_ONE(T, f, bits, name) \
  __device__ T name##f(T);       \
  __device__ T __ocml_##name##_f##bits(T x) { return name##f(x); }
#define OF_TWO(T, f, bits, name) \
  __device__ T name##f(T, T);    \
  __device__ T __ocml_##name##_f##bits(T x, T y) { return name##f(x, y); }
#define FROM_HOST(form, name) form(float, f, 32, name) form(double, , 64, name)

/// Worked out in doubles. T is the type of the result, and of the parameters that name it.
#define DERIVED_AS(Real, bits, name, parameters, result)                               \
  namespace name##bits {                                                               \
    using T = Real;                                                                    \
    __device__ T __ocml_##name##_f##bits parameters { return static_cast<T>(result); } \
  }
#define DERIVED(...) DERIVED_AS(float, 32, __VA_ARGS__) DERIVED_AS(double, 64, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
FROM_HOST(OF_ONE, acos) FROM_HOST(OF_ONE, acosh) FROM_HOST(OF_ONE, asin) FROM_HOST(OF_ONE, asinh)
FROM_HOST(OF_ONE, atan) FROM_HOST(OF_ONE, atanh) FROM_HOST(OF_ONE, cbrt) FROM_HOST(OF_ONE, cos)
FROM_HOST(OF_ONE, cosh) FROM_HOST(OF_ONE, erf) FROM_HOST(OF_ONE, erfc) FROM_HOST(OF_ONE, exp)
FROM_HOST(OF_ONE, exp10) FROM_HOST(OF_ONE, exp2) FROM_HOST(OF_ONE, expm1) FROM_HOST(OF_ONE, fabs)
FROM_HOST(OF_ONE, j0) FROM_HOST(OF_ONE, j1) FROM_HOST(OF_ONE, lgamma) FROM_HOST(OF_ONE, log)
FROM_HOST(OF_ONE, log10) FROM_HOST(OF_ONE, log1p) FROM_HOST(OF_ONE, log2) FROM_HOST(OF_ONE, logb)
FROM_HOST(OF_ONE, sin) FROM_HOST(OF_ONE, sinh) FROM_HOST(OF_ONE, tan) FROM_HOST(OF_ONE, tanh)
FROM_HOST(OF_ONE, tgamma) FROM_HOST(OF_ONE, y0) FROM_HOST(OF_ONE, y1)
FROM_HOST(OF_TWO, atan2) FROM_HOST(OF_TWO, copysign) FROM_HOST(OF_TWO, fdim) FROM_HOST(OF_TWO, fmax)
FROM_HOST(OF_TWO, fmod) FROM_HOST(OF_TWO, hypot) FROM_HOST(OF_TWO, nextafter) FROM_HOST(OF_TWO, pow)
FROM_HOST(OF_TWO, remainder) FROM_HOST(OF_TWO, scalb)
    // clang-format on

    __device__ int ilogb(double);
__device__ double remquo(double, double, int*);

}  // extern "C"

namespace hipladder::cpu {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double root_2 = 1.41421356237309504880;
inline constexpr double root_pi = 1.77245385090551602730;

/// sin(pi * x + quarters * pi / 2), exact at the multiples of a half.
__device__ inline double sine_of_half_turns(double x, int quarters) {
  const double halves = __builtin_rint(2 * fmod(x, 2));
  const double rest = pi * (fmod(x, 2) - halves / 2);
  const int quadrant = static_cast<int>(halves) + quarters;
  const double magnitude = (quadrant & 1) == 0 ? sin(rest) : cos(rest);
  return (quadrant & 2) == 0 ? magnitude : 0 - magnitude;
}

/// exp(x * x) * erfc(x), by a continued fraction where the product would lose its digits.
__device__ inline double scaled_erfc(double x) {
  if (!(x > 3)) return exp(x * x) * erfc(x);
  double fraction = x;
  for (int term = 60; term > 0; --term) fraction = x + term / 2.0 / fraction;
  return 1 / (fraction * root_pi);
}

/// By Newton's method on the logarithm, which is nearly a parabola.
__device__ inline double inverse_erfc(double y) {
  const double tail = y > 1 ? 2 - y : y;
  double x = __builtin_sqrt(-log(tail));
  for (int step = 0; step < 8 && tail > 0; ++step)
    x += (log(scaled_erfc(x)) - x * x - log(tail)) * scaled_erfc(x) * root_pi / 2;
  return y > 1 ? -x : x;
}

__device__ inline double inverse_erf(double y) {
  const double x = __builtin_copysign(inverse_erfc(1 - fabs(y)), y);
  return fabs(y) < 0.5 ? x - (erf(x) - y) * exp(x * x) * root_pi / 2 : x;
}

/// The modified Bessel function of order 0 or 1, by its series.
__device__ inline double bessel_i(double x, int order) {
  double sum = 0;
  double term = order == 0 ? 1 : x / 2;
  for (int k = 1; k < 1000 && sum + term != sum; ++k) {
    sum += term;
    term *= x * x / 4 / k / (k + order);
  }
  return sum;
}

extern "C" {
DERIVED(native_sin, (T x), sin(x))
DERIVED(native_cos, (T x), cos(x))
DERIVED(native_sqrt, (T x), __builtin_sqrt(x))
DERIVED(rsqrt, (T x), 1 / __builtin_sqrt(x))
DERIVED(rcbrt, (T x), 1 / cbrt(x))
DERIVED(rhypot, (T x, T y), 1 / hypot(x, y))
DERIVED(len3, (T x, T y, T z), hypot(hypot(x, y), z))
DERIVED(rlen3, (T x, T y, T z), 1 / hypot(hypot(x, y), z))
DERIVED(len4, (T x, T y, T z, T w), hypot(hypot(x, y), hypot(z, w)))
DERIVED(rlen4, (T x, T y, T z, T w), 1 / hypot(hypot(x, y), hypot(z, w)))
DERIVED(pown, (T x, int power), pow(x, power))
DERIVED(scalbn, (T x, int power), __builtin_ldexp(x, power))
DERIVED(sinpi, (T x), sine_of_half_turns(x, 0))
DERIVED(cospi, (T x), sine_of_half_turns(x, 1))
DERIVED(sincos, (T x, T* cosine), (*cosine = static_cast<T>(cos(x)), sin(x)))
DERIVED(sincospi, (T x, T* cosine),
        (*cosine = static_cast<T>(sine_of_half_turns(x, 1)), sine_of_half_turns(x, 0)))
DERIVED(modf, (T x, T* whole),
        (*whole = static_cast<T>(__builtin_trunc(x)),
         __builtin_copysign(*whole == x ? 0 : x - *whole, x)))
DERIVED(remquo, (T x, T y, int* times), remquo(x, y, times))
DERIVED(ncdf, (T x), erfc(-x / root_2) / 2)
DERIVED(ncdfinv, (T x), -root_2* inverse_erfc(2.0 * x))
DERIVED(erfcx, (T x), scaled_erfc(x))
DERIVED(erfinv, (T x), inverse_erf(x))
DERIVED(erfcinv, (T x), inverse_erfc(x))
DERIVED(i0, (T x), bessel_i(x, 0))
DERIVED(i1, (T x), bessel_i(x, 1))

#define INTEGER(name, result)                                    \
  __device__ int __ocml_##name##_f32(float x) { return result; } \
  __device__ int __ocml_##name##_f64(double x) { return result; }
INTEGER(ilogb, ilogb(double{x}))
INTEGER(isfinite, __builtin_isfinite(x))
INTEGER(isinf, __builtin_isinf(x))
INTEGER(isnan, __builtin_isnan(x))
}

}  // namespace hipladder::cpu
