// Bit counting, reinterpretation, and the global min and max that HIP gives kernels.
#pragma once

#include <type_traits>

#include "dot_product.hpp"
#include "vector_types.hpp"

namespace hipladder::cpu {

template <typename A, typename B>
using CommonNumber =
    std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>, decltype(A{} + B{})>;

/// Lets min and max prefer a number to a NaN, as fmin and fmax do.
template <typename T>
constexpr bool is_nan(T value) {
  if constexpr (std::is_floating_point_v<T>) return __builtin_isnan(value);
  return false;
}

}  // namespace hipladder::cpu

HIPLADDER_DEVICE unsigned __popc(unsigned bits) { return __builtin_popcount(bits); }
HIPLADDER_DEVICE unsigned __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }

// These take unsigned types, to which a signed argument converts with its bits unchanged.
HIPLADDER_DEVICE int __clz(unsigned bits) { return bits == 0 ? 32 : __builtin_clz(bits); }
HIPLADDER_DEVICE int __clzll(unsigned long long bits) {
  return bits == 0 ? 64 : __builtin_clzll(bits);
}
HIPLADDER_DEVICE unsigned __ffs(unsigned bits) { return bits == 0 ? 0 : __builtin_ctz(bits) + 1; }
HIPLADDER_DEVICE unsigned __ffsll(unsigned long long bits) {
  return bits == 0 ? 0 : __builtin_ctzll(bits) + 1;
}

HIPLADDER_DEVICE unsigned __brev(unsigned bits) { return __builtin_bitreverse32(bits); }
HIPLADDER_DEVICE unsigned long long __brevll(unsigned long long bits) {
  return __builtin_bitreverse64(bits);
}

HIPLADDER_DEVICE unsigned __umul24(unsigned a, unsigned b) {
  return (a & 0xffffff) * (b & 0xffffff);
}
HIPLADDER_DEVICE int __mul24(int a, int b) {
  const auto low_24_bits = [](int x) {
    return static_cast<unsigned>(((x & 0xffffff) ^ 0x800000) - 0x800000);
  };
  return static_cast<int>(low_24_bits(a) * low_24_bits(b));
}
HIPLADDER_DEVICE int __mulhi(int a, int b) {
  return static_cast<int>(static_cast<long long>(a) * b >> 32);
}
HIPLADDER_DEVICE unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned long long>(a) * b >> 32;
}
HIPLADDER_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<__uint128_t>(a) * b >> 64;
}
HIPLADDER_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + (a < b ? b - a : a - b);
}
HIPLADDER_DEVICE unsigned __sad(int a, int b, unsigned sum) {
  return __usad(a ^ 0x80000000U, b ^ 0x80000000U, sum);
}

HIPLADDER_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long long>(high) << 32 | low) << shift % 32 >> 32;
}
HIPLADDER_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long long>(high) << 32 | low) >> shift % 32;
}

/// Each of the four low hexadecimal digits of `selector` picks one of the eight bytes.
HIPLADDER_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
  unsigned result = 0;
  for (unsigned i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

HIPLADDER_DEVICE unsigned __bitextract_u32(unsigned bits, unsigned offset, unsigned width) {
  return bits >> offset % 32 & ((1U << width % 32) - 1);
}

HIPLADDER_DEVICE unsigned __bitinsert_u32(unsigned word, unsigned bits, unsigned offset,
                                          unsigned width) {
  const unsigned mask = ((1U << width % 32) - 1) << offset % 32;
  return (word & ~mask) | (bits << offset % 32 & mask);
}

// NOLINTBEGIN(bugprone-macro-parentheses): names and types take none.
#define HIPLADDER_DOT(Packed, Sum, width)                                       \
  HIPLADDER_DEVICE Sum amd_mixed_dot(Packed a, Packed b, Sum sum, bool clamp) { \
    return hipladder::cpu::dot_product<width>(a, b, sum, clamp);                \
  }
HIPLADDER_DOT(short2, int, 16)
HIPLADDER_DOT(ushort2, unsigned, 16)
HIPLADDER_DOT(char4, int, 8)
HIPLADDER_DOT(uchar4, unsigned, 8)
HIPLADDER_DOT(int, int, 4)
HIPLADDER_DOT(unsigned, unsigned, 4)

// Loads and stores with a hint for the caches, which changes no result.
#define HIPLADDER_LOAD(name)                  \
  template <typename T>                       \
  HIPLADDER_DEVICE T name(const T* address) { \
    return *address;                          \
  }
#define HIPLADDER_STORE(name)                                           \
  template <typename T>                                                 \
  HIPLADDER_DEVICE void name(T* address, std::common_type_t<T> value) { \
    *address = value;                                                   \
  }
#define HIPLADDER_DP4A(Packed, Sum)                          \
  HIPLADDER_DEVICE Sum __dp4a(Packed a, Packed b, Sum sum) { \
    return hipladder::cpu::dot_product<8>(a, b, sum, false); \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_LOAD(__ldg)

#ifdef HIPLADDER_CUDA  // HIP lacks these, so its programs often define their own.
HIPLADDER_LOAD(__ldca)
HIPLADDER_LOAD(__ldcg)
HIPLADDER_LOAD(__ldcs)
HIPLADDER_LOAD(__ldlu)
HIPLADDER_STORE(__stcg)
HIPLADDER_STORE(__stcs)
HIPLADDER_STORE(__stwb)
HIPLADDER_STORE(__stwt)
HIPLADDER_DP4A(int, int)
HIPLADDER_DP4A(unsigned, unsigned)
HIPLADDER_DP4A(char4, int)
HIPLADDER_DP4A(uchar4, unsigned)
HIPLADDER_ANYWHERE unsigned umin(unsigned a, unsigned b) { return b < a ? b : a; }
HIPLADDER_ANYWHERE unsigned umax(unsigned a, unsigned b) { return a < b ? b : a; }

/// This load bypasses the caches, so a loop may poll with it.
template <typename T>
HIPLADDER_DEVICE T __ldcv(const T* address) {
  // A struct cannot be loaded as volatile, but a vector of its bytes can.
  using Bytes = char __attribute__((vector_size(sizeof(T))));
  const Bytes bytes = *reinterpret_cast<const volatile Bytes*>(address);
  return __builtin_bit_cast(T, bytes);
}
#endif
#undef HIPLADDER_DOT
#undef HIPLADDER_LOAD
#undef HIPLADDER_STORE
#undef HIPLADDER_DP4A

HIPLADDER_DEVICE int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
HIPLADDER_DEVICE unsigned __float_as_uint(float value) {
  return __builtin_bit_cast(unsigned, value);
}
HIPLADDER_DEVICE float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
HIPLADDER_DEVICE float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
HIPLADDER_DEVICE long long __double_as_longlong(double value) {
  return __builtin_bit_cast(long long, value);
}
HIPLADDER_DEVICE double __longlong_as_double(long long bits) {
  return __builtin_bit_cast(double, bits);
}

HIPLADDER_DEVICE int __double2hiint(double value) {
  return static_cast<int>(__double_as_longlong(value) >> 32);
}
HIPLADDER_DEVICE int __double2loint(double value) {
  return static_cast<int>(__double_as_longlong(value));
}
HIPLADDER_DEVICE double __hiloint2double(unsigned high, unsigned low) {
  return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 | low);
}

// With two type parameters these yield to std::min and std::max where both are in scope.

template <typename A, typename B, typename Common = hipladder::cpu::CommonNumber<A, B>>
constexpr Common min(A a, B b) {
  return Common(b) < Common(a) || hipladder::cpu::is_nan(a) ? Common(b) : Common(a);
}

template <typename A, typename B, typename Common = hipladder::cpu::CommonNumber<A, B>>
constexpr Common max(A a, B b) {
  return Common(a) < Common(b) || hipladder::cpu::is_nan(a) ? Common(b) : Common(a);
}
