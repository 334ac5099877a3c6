// bfloat16, the upper half of a float, with CUDA's intrinsics.
#pragma once

#include "cpu/narrow_functions.hpp"

struct __hip_bfloat16 : hipladder::cpu::NarrowFloat<__hip_bfloat16, 7> {
  using NarrowFloat::NarrowFloat;
};

struct __hip_bfloat162 : hipladder::cpu::NarrowPair<__hip_bfloat16> {
  using NarrowPair::NarrowPair;
};

HIPLADDER_NARROW_FUNCTIONS(__hip_bfloat16, __hip_bfloat162, bfloat16, bfloat162, float)
HIPLADDER_ROUNDED_AS_NAMED(__hip_bfloat16, bfloat16)
