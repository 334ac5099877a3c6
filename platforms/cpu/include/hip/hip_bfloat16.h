// The upper half of a float, as a storage type: arithmetic goes through float.
#pragma once

#include <cmath>
#include <cstdint>

struct hip_bfloat16 {
  hip_bfloat16() = default;

  /// Rounds to the nearest, and a tie to even.
  explicit hip_bfloat16(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    data = std::isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

  operator float() const { return __builtin_bit_cast(float, std::uint32_t{data} << 16); }

  std::uint16_t data;
};
