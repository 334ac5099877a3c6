// Floats of 8 bits, with 4 or 5 bits of exponent. The OCP's formats are those of gfx950 and gfx12.
// gfx942's are "fnuz": finite, with one NaN in the place of the negative zero.
#pragma once

#include <initializer_list>

#include "hip_bf16.h"
#include "hip_fp16.h"

// Which formats the GPU has. All of them work here.
#if defined(__gfx942__)
#define HIP_FP8_TYPE_FNUZ 1
#define HIP_FP8_TYPE_OCP 0
#elif defined(__gfx950__) || defined(__GFX12__)
#define HIP_FP8_TYPE_FNUZ 0
#define HIP_FP8_TYPE_OCP 1
#else
#define HIP_FP8_TYPE_FNUZ 1
#define HIP_FP8_TYPE_OCP 1
#endif

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned;

namespace hipladder::cpu {

struct Fp8Format {
  __hip_fp8_interpretation_t kind;
  bool is_fnuz = kind == __HIP_E4M3_FNUZ || kind == __HIP_E5M2_FNUZ;
  int fraction_bits = kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ ? 3 : 2;
  int bias = (1 << (6 - fraction_bits)) - (is_fnuz ? 0 : 1);
  int largest = is_fnuz ? 0x7f : kind == __HIP_E4M3 ? 0x7e : 0x7b;

  /// Of the low byte of `bits`.
  [[nodiscard]] HIPLADDER_ANYWHERE float decode(unsigned bits) const {
    const int magnitude = static_cast<int>(bits & 0x7f);
    const float sign = (bits & 0x80) != 0 ? -1 : 1;
    if (kind == __HIP_E5M2 && magnitude == largest + 1) return sign * INFINITY;
    if (magnitude > largest || (is_fnuz && magnitude == 0 && sign < 0)) return NAN;
    const int exponent = magnitude >> fraction_bits != 0 ? magnitude >> fraction_bits : 1;
    const int significand = magnitude - ((exponent - 1) << fraction_bits);
    return sign * ldexpf(static_cast<float>(significand), exponent - bias - fraction_bits);
  }

  /// To the nearest, and a tie to even. As in ROCm 7, only finite numbers saturate.
  [[nodiscard]] HIPLADDER_ANYWHERE unsigned encode(double value,
                                                   __hip_saturation_t saturation) const {
    const unsigned sign = __builtin_signbit(value) ? 0x80 : 0;
    const unsigned nan = is_fnuz ? 0x80 : sign | 0x7f;
    if (__builtin_isnan(value)) return nan;
    if (fabs(value) > decode(largest)) {
      if (saturation == __HIP_SATFINITE && !__builtin_isinf(value)) return sign | largest;
      return kind == __HIP_E5M2 ? sign | (largest + 1) : nan;
    }
    const int exponent = fabs(value) < ldexp(1.0, 1 - bias) ? 1 - bias : ilogb(value);
    const int significand = static_cast<int>(rint(ldexp(fabs(value), fraction_bits - exponent)));
    const int magnitude = ((exponent + bias - 1) << fraction_bits) + significand;
    return is_fnuz && magnitude == 0 ? 0 : sign | magnitude;
  }
};

/// One, two or four numbers, with the first in the low byte.
template <__hip_fp8_interpretation_t kind, typename Storage>
struct Fp8Storage {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = kind;

  Storage __x;

 protected:
  [[nodiscard]] HIPLADDER_ANYWHERE float at(unsigned i) const {
    return Fp8Format{kind}.decode(__x >> 8 * i);
  }
  HIPLADDER_ANYWHERE void pack(std::initializer_list<double> values) {
    __x = 0;
    for (unsigned i = 0; i < sizeof __x; ++i)
      __x |= Fp8Format{kind}.encode(values.begin()[i], __HIP_SATFINITE) << 8 * i;
  }
};

template <__hip_fp8_interpretation_t kind>
struct Fp8 : Fp8Storage<kind, __hip_fp8_storage_t> {
  Fp8() = default;
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<Number, double>>>
  HIPLADDER_ANYWHERE Fp8(Number value) {
    this->pack({static_cast<double>(value)});
  }

  HIPLADDER_ANYWHERE operator float() const { return this->at(0); }
  template <typename T,
            typename = std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>>>
  HIPLADDER_ANYWHERE operator T() const {
    return to_integer<T>(this->at(0), Rounding::rz);
  }
};

template <__hip_fp8_interpretation_t kind>
struct Fp8x2 : Fp8Storage<kind, __hip_fp8x2_storage_t> {
  Fp8x2() = default;
  template <typename Pair, typename = std::enable_if_t<sizeof(Pair) == 2 * sizeof(Pair::y)>>
  HIPLADDER_ANYWHERE Fp8x2(Pair pair) {
    this->pack({pair.x, pair.y});
  }

  HIPLADDER_ANYWHERE operator float2() const { return {this->at(0), this->at(1)}; }
  HIPLADDER_ANYWHERE operator __half2() const { return {this->at(0), this->at(1)}; }
};

template <__hip_fp8_interpretation_t kind>
struct Fp8x4 : Fp8Storage<kind, __hip_fp8x4_storage_t> {
  Fp8x4() = default;
  template <typename T>
  HIPLADDER_ANYWHERE Fp8x4(HIP_vector_type<T, 4> four) {
    this->pack({four.x, four.y, four.z, four.w});
  }
  /// AMD's header, unlike NVIDIA's, puts `high` in the low bytes.
  template <typename Pair, typename = IfNarrowPair<Pair>>
  HIPLADDER_ANYWHERE Fp8x4(Pair low, Pair high) {
    this->pack({high.x, high.y, low.x, low.y});
  }

  HIPLADDER_ANYWHERE operator float4() const {
    return {this->at(0), this->at(1), this->at(2), this->at(3)};
  }
};

}  // namespace hipladder::cpu

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.
#define HIPLADDER_FP8_TYPES(name, kind)                   \
  using __hip_fp8_##name = hipladder::cpu::Fp8<kind>;     \
  using __hip_fp8x2_##name = hipladder::cpu::Fp8x2<kind>; \
  using __hip_fp8x4_##name = hipladder::cpu::Fp8x4<kind>;
#define HIPLADDER_TO_FP8(name, One, Two)                                         \
  HIPLADDER_ANYWHERE __hip_fp8_storage_t __hip_cvt_##name##_to_fp8(              \
      One a, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {   \
    return hipladder::cpu::Fp8Format{kind}.encode(a, saturation);                \
  }                                                                              \
  HIPLADDER_ANYWHERE __hip_fp8x2_storage_t __hip_cvt_##name##2_to_fp8x2(         \
      Two a, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {   \
    const hipladder::cpu::Fp8Format format{kind};                                \
    return format.encode(a.x, saturation) | format.encode(a.y, saturation) << 8; \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_FP8_TYPES(e4m3, __HIP_E4M3)
HIPLADDER_FP8_TYPES(e5m2, __HIP_E5M2)
HIPLADDER_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
HIPLADDER_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
HIPLADDER_TO_FP8(float, float, float2)
HIPLADDER_TO_FP8(double, double, double2)
HIPLADDER_TO_FP8(halfraw, __half, __half2)
HIPLADDER_TO_FP8(bfloat16raw, __hip_bfloat16, __hip_bfloat162)
#undef HIPLADDER_TO_FP8
#undef HIPLADDER_FP8_TYPES

HIPLADDER_ANYWHERE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t bits,
                                                       __hip_fp8_interpretation_t kind) {
  return __half(hipladder::cpu::Fp8Format{kind}.decode(bits));
}
HIPLADDER_ANYWHERE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t bits,
                                                           __hip_fp8_interpretation_t kind) {
  const hipladder::cpu::Fp8Format format{kind};
  return __half2(format.decode(bits), format.decode(bits >> 8));
}
