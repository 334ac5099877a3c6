// IEEE half precision, as a storage type: arithmetic goes through float.
#pragma once

#include <cmath>
#include <cstdint>

struct __half {
  __half() = default;

  /// Rounds to the nearest, and a tie to even.
  __half(float value) : bits_(std::signbit(value) ? 0x8000 : 0) {
    const float magnitude = std::fabs(value);
    if (std::isnan(value)) {
      bits_ |= 0x7e00;
    } else if (magnitude >= 65520) {
      bits_ |= 0x7c00;
    } else {
      const int exponent = magnitude < 0x1p-14F ? -14 : std::ilogb(magnitude);
      // The leading one of the significand carries into the exponent's field.
      const auto significand = static_cast<int>(std::rint(std::ldexp(magnitude, 10 - exponent)));
      bits_ |= ((exponent + 14) << 10) + significand;
    }
  }

  operator float() const {
    const int exponent = bits_ >> 10 & 0x1f;
    const int fraction = bits_ & 0x3ff;
    float magnitude = fraction == 0 ? INFINITY : NAN;
    if (exponent == 0) magnitude = std::ldexp(static_cast<float>(fraction), -24);
    if (exponent % 0x1f != 0)
      magnitude = std::ldexp(static_cast<float>(0x400 + fraction), exponent - 25);
    return bits_ >> 15 != 0 ? -magnitude : magnitude;
  }

 private:
  std::uint16_t bits_;
};

using half = __half;

inline __half __float2half(float value) { return value; }
inline float __half2float(__half value) { return value; }
