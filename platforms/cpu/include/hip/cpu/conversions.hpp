// Conversions between numbers that name their rounding, such as __float2int_rn.
#pragma once

#include <cmath>
#include <limits>

#include "keywords.hpp"
#include "narrow_float.hpp"

namespace hipladder::cpu {

/// A GPU converts a number that is out of range to the nearest limit, and a NaN to zero.
template <typename Integer>
HIPLADDER_ANYWHERE Integer to_integer(double value, Rounding rounding) {
  using Limits = std::numeric_limits<Integer>;
  const double whole = rounding == Rounding::rn   ? __builtin_nearbyint(value)
                       : rounding == Rounding::rz ? __builtin_trunc(value)
                       : rounding == Rounding::rd ? __builtin_floor(value)
                                                  : __builtin_ceil(value);
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  if (whole <= static_cast<double>(Limits::min())) return Limits::min();
  return __builtin_isnan(whole) ? 0 : static_cast<Integer>(whole);
}

template <typename Float, typename Number>
HIPLADDER_ANYWHERE Float to_float(Number value, Rounding rounding) {
  const auto nearest = static_cast<Float>(value);
  if (rounding == Rounding::rn) return nearest;
  using Exact = std::conditional_t<std::is_integral_v<Number>, __int128_t, double>;
  const bool goes_up = rounding == Rounding::ru || (rounding == Rounding::rz && nearest < 0);
  const bool is_past = goes_up ? Exact(nearest) < Exact(value) : Exact(nearest) > Exact(value);
  constexpr Float infinity = std::numeric_limits<Float>::infinity();
  return is_past ? std::nextafter(nearest, goes_up ? infinity : -infinity) : nearest;
}

}  // namespace hipladder::cpu

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.
#define HIPLADDER_BOTH_WAYS(Float, name, Integer, mode)                            \
  HIPLADDER_ANYWHERE Integer __##Float##2##name##_##mode(Float x) {                \
    return hipladder::cpu::to_integer<Integer>(x, hipladder::cpu::Rounding::mode); \
  }                                                                                \
  HIPLADDER_ANYWHERE Float __##name##2##Float##_##mode(Integer x) {                \
    return hipladder::cpu::to_float<Float>(x, hipladder::cpu::Rounding::mode);     \
  }
#define HIPLADDER_INTEGERS(Float, mode)            \
  HIPLADDER_BOTH_WAYS(Float, int, int, mode)       \
  HIPLADDER_BOTH_WAYS(Float, uint, unsigned, mode) \
  HIPLADDER_BOTH_WAYS(Float, ll, long long, mode)  \
  HIPLADDER_BOTH_WAYS(Float, ull, unsigned long long, mode)
#define HIPLADDER_CONVERSIONS(mode)                                            \
  HIPLADDER_INTEGERS(float, mode)                                              \
  HIPLADDER_INTEGERS(double, mode)                                             \
  HIPLADDER_ANYWHERE float __double2float_##mode(double x) {                   \
    return hipladder::cpu::to_float<float>(x, hipladder::cpu::Rounding::mode); \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_CONVERSIONS(rn)
HIPLADDER_CONVERSIONS(rz)
HIPLADDER_CONVERSIONS(rd)
HIPLADDER_CONVERSIONS(ru)
#undef HIPLADDER_CONVERSIONS
#undef HIPLADDER_INTEGERS
#undef HIPLADDER_BOTH_WAYS
