// AMD's instructions that work within one lane. The approximate ones are exact here.
#pragma once

#include <hip/cpu/dot_product.hpp>

namespace hipladder::cpu {

INSTRUCTION("rcp.f32", float, float x) { return 1 / x; }
INSTRUCTION("rcp.f64", double, double x) { return 1 / x; }
INSTRUCTION("rsq.f32", float, float x) { return 1 / __builtin_sqrtf(x); }
INSTRUCTION("rsq.f64", double, double x) { return 1 / __builtin_sqrt(x); }
INSTRUCTION("sqrt.f32", float, float x) { return __builtin_sqrtf(x); }
INSTRUCTION("exp2.f32", float, float x) { return __builtin_exp2f(x); }
INSTRUCTION("log.f32", float, float x) { return __builtin_log2f(x); }

/// The field of `width` bits from `offset` up.
INSTRUCTION("ubfe.i32", unsigned, unsigned bits, unsigned offset, unsigned width) {
  return bits >> offset % 32 & ((1U << width % 32) - 1);
}

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.
#define DOT_PRODUCTS(count)                                                                \
  INSTRUCTION("sdot" #count, int, int a, int b, int sum, bool clamp) {                     \
    return dot_product<32 / count>(a, b, sum, clamp);                                      \
  }                                                                                        \
  INSTRUCTION("udot" #count, unsigned, unsigned a, unsigned b, unsigned sum, bool clamp) { \
    return dot_product<32 / count>(a, b, sum, clamp);                                      \
  }
#define MIXED_DOT_PRODUCT(count)                                                              \
  INSTRUCTION("sudot" #count, int, bool a_is_signed, int a, bool b_is_signed, int b, int sum, \
              bool clamp) {                                                                   \
    return dot_product<32 / count>(a, a_is_signed, b, b_is_signed, sum, clamp);               \
  }
// NOLINTEND(bugprone-macro-parentheses)
DOT_PRODUCTS(2)
DOT_PRODUCTS(4)
DOT_PRODUCTS(8)
MIXED_DOT_PRODUCT(4)
MIXED_DOT_PRODUCT(8)

using HalfPair = _Float16 __attribute__((ext_vector_type(2)));

/// To clamp a float is to keep it between 0 and 1.
INSTRUCTION("fdot2", float, HalfPair a, HalfPair b, float sum, bool clamp) {
  const auto result =
      static_cast<float>(static_cast<double>(a.x) * b.x + static_cast<double>(a.y) * b.y + sum);
  return !clamp ? result : result > 1 ? 1 : result > 0 ? result : 0;
}

}  // namespace hipladder::cpu
