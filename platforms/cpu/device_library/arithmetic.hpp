// AMD's instructions that work within one lane. The approximate ones are exact here.
#pragma once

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

}  // namespace hipladder::cpu
