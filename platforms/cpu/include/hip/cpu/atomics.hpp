// Atomics and fences. An atomic orders nothing by itself.
#pragma once

#include <type_traits>

#include "language.hpp"

namespace hipladder::cpu {

template <typename T, typename... Allowed>
using OneOf = std::enable_if_t<(std::is_same_v<T, Allowed> || ...), T>;

// As parameter types these also leave deduction to the address, so that the operand converts.
template <typename T>
using AtomicInteger = OneOf<T, int, unsigned, unsigned long, long long, unsigned long long>;
template <typename T>
using AtomicNumber =
    OneOf<T, int, unsigned, unsigned long, long long, unsigned long long, float, double>;

/// Compares bits, so it can replace a NaN and it tells the two zeros apart.
template <int scope, typename T>
HIPLADDER_DEVICE T compare_and_swap(T* address, T expected, T value) {
  using Bits = std::conditional_t<sizeof(T) == 8, unsigned long long,
                                  std::conditional_t<sizeof(T) == 4, unsigned, unsigned short>>;
  auto seen = __builtin_bit_cast(Bits, expected);
  __hip_atomic_compare_exchange_strong(reinterpret_cast<Bits*>(address), &seen,
                                       __builtin_bit_cast(Bits, value), __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED, scope);
  return __builtin_bit_cast(T, seen);
}

/// For the types that have no instruction.
template <typename T>
HIPLADDER_DEVICE T add_by_swapping(T* address, T value) {
  for (T guess{};;) {
    const T seen = compare_and_swap<__HIP_MEMORY_SCOPE_AGENT>(address, guess, guess + value);
    using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned short>;
    if (__builtin_bit_cast(Bits, seen) == __builtin_bit_cast(Bits, guess)) return seen;
    guess = seen;
  }
}

}  // namespace hipladder::cpu

// NOLINTBEGIN(bugprone-macro-parentheses): names and types take none.
#define HIPLADDER_ATOMIC(name, Operand, builtin, scope)                     \
  template <typename T>                                                     \
  HIPLADDER_DEVICE T name(T* address, hipladder::cpu::Operand<T> value) {   \
    return __hip_atomic_##builtin(address, value, __ATOMIC_RELAXED, scope); \
  }
#define HIPLADDER_ATOMICS(suffix, scope)                                                \
  HIPLADDER_ATOMIC(atomicAdd##suffix, AtomicNumber, fetch_add, scope)                   \
  HIPLADDER_ATOMIC(atomicSub##suffix, AtomicNumber, fetch_sub, scope)                   \
  HIPLADDER_ATOMIC(atomicExch##suffix, AtomicNumber, exchange, scope)                   \
  HIPLADDER_ATOMIC(atomicMin##suffix, AtomicNumber, fetch_min, scope)                   \
  HIPLADDER_ATOMIC(atomicMax##suffix, AtomicNumber, fetch_max, scope)                   \
  HIPLADDER_ATOMIC(atomicAnd##suffix, AtomicInteger, fetch_and, scope)                  \
  HIPLADDER_ATOMIC(atomicOr##suffix, AtomicInteger, fetch_or, scope)                    \
  HIPLADDER_ATOMIC(atomicXor##suffix, AtomicInteger, fetch_xor, scope)                  \
  template <typename T>                                                                 \
  HIPLADDER_DEVICE T atomicCAS##suffix(                                                 \
      T* address,                                                                       \
      hipladder::cpu::OneOf<T, unsigned short, int, unsigned, unsigned long, long long, \
                            unsigned long long, float, double>                          \
          expected,                                                                     \
      decltype(expected) value) {                                                       \
    return hipladder::cpu::compare_and_swap<scope>(address, expected, value);           \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
HIPLADDER_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)
HIPLADDER_ATOMIC(safeAtomicAdd, AtomicNumber, fetch_add, __HIP_MEMORY_SCOPE_AGENT)
#undef HIPLADDER_ATOMICS
#undef HIPLADDER_ATOMIC

template <typename T>
HIPLADDER_DEVICE T unsafeAtomicAdd(T* address, hipladder::cpu::AtomicNumber<T> value) {
  if constexpr (std::is_floating_point_v<T>) __hipladder_check_hardware_atomic(address, sizeof(T));
  return safeAtomicAdd(address, value);
}

#ifdef __AMDGCN_UNSAFE_FP_ATOMICS__  // -munsafe-fp-atomics
HIPLADDER_DEVICE float atomicAdd(float* address, float value) {
  return unsafeAtomicAdd(address, value);
}
HIPLADDER_DEVICE double atomicAdd(double* address, double value) {
  return unsafeAtomicAdd(address, value);
}
#endif

HIPLADDER_DEVICE long long atomicAdd(long long* address, long long value)
    __attribute__((diagnose_if(true,
                               "ROCm 6 has no atomicAdd for long long; use unsigned long long",
                               "warning"))) {
  return atomicAdd<long long>(address, value);
}

HIPLADDER_DEVICE unsigned atomicInc(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}
HIPLADDER_DEVICE unsigned atomicDec(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}

HIPLADDER_DEVICE void __threadfence_block() {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
}
HIPLADDER_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
HIPLADDER_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
