// Floats of 16 bits, alone and in pairs. Each operation rounds once, to the nearest and a tie to
// even, as a GPU's does.
#pragma once

#include <cstdint>
#include <type_traits>

#include "keywords.hpp"

namespace hipladder::cpu {

enum class Rounding { rn, rz, rd, ru };  // To the nearest, toward zero, down and up.

/// IEEE's layout, with `fraction_bits` of 10 for half precision and of 7 for bfloat16.
template <int fraction_bits>
struct NarrowFormat {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr unsigned infinity = (2 * bias + 1) << fraction_bits;

  static constexpr std::uint16_t encode(double value, Rounding rounding = Rounding::rn) {
    const auto bits = __builtin_bit_cast(std::uint64_t, value);
    const unsigned sign = bits >> 48 & 0x8000;
    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
    const std::uint64_t fraction = bits & ((1ULL << 52) - 1);
    if (exponent == 1024) return sign | infinity | (fraction != 0 ? 1U << (fraction_bits - 1) : 0);
    if (bits << 1 == 0) return sign;

    const bool rounds_away = rounding == (sign != 0 ? Rounding::rd : Rounding::ru);
    if (exponent > bias)
      return sign | (rounding == Rounding::rn || rounds_away ? infinity : infinity - 1);
    const int below_normal = exponent < 1 - bias ? 1 - bias - exponent : 0;
    const int shift = below_normal < fraction_bits + 8 ? 52 - fraction_bits + below_normal : 60;
    const std::uint64_t significand = fraction | 1ULL << 52;
    const std::uint64_t to_nearest = (1ULL << (shift - 1)) - 1 + (significand >> shift & 1);
    const std::uint64_t carry = rounding == Rounding::rn ? to_nearest
                                : rounds_away            ? (1ULL << shift) - 1
                                                         : 0;
    // The leading one of the significand carries into the exponent's field.
    return sign | (((exponent + below_normal + bias - 1) << fraction_bits) +
                   ((significand + carry) >> shift));
  }

  static constexpr float decode(std::uint16_t bits) {
    const std::uint32_t sign = (bits & 0x8000U) << 16;
    const std::uint32_t magnitude = bits & 0x7fffU;
    std::uint32_t wide = magnitude << (23 - fraction_bits);
    if (magnitude >= infinity) {
      wide |= 0x7f800000;
    } else if (magnitude >> fraction_bits != 0) {
      wide += (127 - bias) << 23;
    } else if (fraction_bits == 10) {
      wide = __builtin_bit_cast(std::uint32_t, static_cast<float>(magnitude) * 0x1p-24F);
    }
    return __builtin_bit_cast(float, sign | wide);
  }
};

/// The base of `Self`. With any other type of operand, it is a float.
template <typename Self, int fraction_bits>
struct NarrowFloat {
  using Format = NarrowFormat<fraction_bits>;
  using IsNarrowFloat = void;

  NarrowFloat() = default;
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<Number, double> &&
                                                         !std::is_base_of_v<NarrowFloat, Number>>>
  constexpr NarrowFloat(Number value) : __x(Format::encode(static_cast<double>(value))) {}

  constexpr operator float() const { return Format::decode(__x); }
  HIPLADDER_ANYWHERE operator float() const volatile { return Format::decode(__x); }

  static constexpr Self from_bits(std::uint16_t bits) { return __builtin_bit_cast(Self, bits); }

  constexpr Self& operator++() { return static_cast<Self&>(*this) += 1; }
  constexpr Self& operator--() { return static_cast<Self&>(*this) -= 1; }

  std::uint16_t __x;  // HIP's name for it.
};

template <typename One>
struct alignas(4) NarrowPair {
  using IsNarrowFloat = void;
  using Element = One;

  NarrowPair() = default;
  explicit constexpr NarrowPair(One both) : x(both), y(both) {}
  constexpr NarrowPair(One low, One high) : x(low), y(high) {}

  One x, y;
};

template <typename T>
using IfNarrowOne = std::enable_if_t<sizeof(typename T::Format) != 0, T>;
template <typename T>
using IfNarrowPair = std::enable_if_t<sizeof(typename T::Element) != 0, T>;

// A float holds the sum, product or quotient of two so nearly that rounding twice does no harm.
// NOLINTBEGIN(bugprone-macro-parentheses): operators take none.
#define HIPLADDER_OPERATOR(op, assign)                          \
  template <typename T>                                         \
  constexpr IfNarrowOne<T> operator op(T a, T b) {              \
    return static_cast<float>(a) op static_cast<float>(b);      \
  }                                                             \
  template <typename T>                                         \
  constexpr IfNarrowPair<T> operator op(T a, T b) {             \
    return {a.x op b.x, a.y op b.y};                            \
  }                                                             \
  template <typename T, typename = typename T::IsNarrowFloat>   \
  constexpr T& operator assign(T& a, std::common_type_t<T> b) { \
    return a = a op b;                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_OPERATOR(+, +=)
HIPLADDER_OPERATOR(-, -=)
HIPLADDER_OPERATOR(*, *=)
HIPLADDER_OPERATOR(/, /=)
#undef HIPLADDER_OPERATOR

template <typename T>
constexpr IfNarrowOne<T> operator-(T a) {
  return T::from_bits(a.__x ^ 0x8000);
}

template <typename T>
constexpr IfNarrowPair<T> operator-(T a) {
  return {-a.x, -a.y};
}

template <typename T, typename = IfNarrowPair<T>>
constexpr bool operator==(T a, T b) {
  return a.x == b.x && a.y == b.y;
}

}  // namespace hipladder::cpu
