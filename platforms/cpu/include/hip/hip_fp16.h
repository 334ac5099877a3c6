// IEEE half precision.
#pragma once

#include "cpu/narrow_functions.hpp"

struct __half_raw {
  unsigned short x;
};

struct __half2_raw {
  __half_raw x, y;
};

struct __half : hipladder::cpu::NarrowFloat<__half, 10> {
  using NarrowFloat::NarrowFloat;
  __half() = default;
  constexpr __half(__half_raw raw) : NarrowFloat(from_bits(raw.x)) {}
  constexpr operator __half_raw() const { return {__x}; }
};

struct __half2 : hipladder::cpu::NarrowPair<__half> {
  using NarrowPair::NarrowPair;
  __half2() = default;
  constexpr __half2(__half2_raw raw) : NarrowPair(raw.x, raw.y) {}
  constexpr operator __half2_raw() const { return {x, y}; }
};

using half = __half;
using half2 = __half2;

HIPLADDER_NARROW_FUNCTIONS(__half, __half2, half, half2, double)

// Whatever the name says, AMD's header truncates to an integer, and rounds an integer to the
// nearest half. It heeds the name for a float, but only on the device.
#if defined(HIPLADDER_CUDA)
inline namespace hipladder_cuda {
HIPLADDER_ROUNDED_AS_NAMED(__half, half)
}
#else
#ifdef __HIP_DEVICE_COMPILE__
#define HIPLADDER_AS_AMD(mode) HIPLADDER_ROUNDED(__half, half, mode, mode, rz, rn)
#else
#define HIPLADDER_AS_AMD(mode) HIPLADDER_ROUNDED(__half, half, mode, rn, rz, rn)
#endif
HIPLADDER_AS_AMD(rn)
HIPLADDER_AS_AMD(rz)
HIPLADDER_AS_AMD(rd)
HIPLADDER_AS_AMD(ru)
#undef HIPLADDER_AS_AMD

// HIP has these hints for the caches for half precision alone.
#define HIPLADDER_LOAD(name)                                                 \
  HIPLADDER_ANYWHERE __half name(const __half* address) { return *address; } \
  HIPLADDER_ANYWHERE __half2 name(const __half2* address) { return *address; }
HIPLADDER_LOAD(__ldca)
HIPLADDER_LOAD(__ldcg)
HIPLADDER_LOAD(__ldcs)
#undef HIPLADDER_LOAD

HIPLADDER_ANYWHERE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool clamp) {
  const auto product = [](double left, double right) { return left * right; };
  const auto result = static_cast<float>(product(a.x, b.x) + product(a.y, b.y) + sum);
  return clamp ? hipladder::cpu::saturated(result) : result;
}
#endif
