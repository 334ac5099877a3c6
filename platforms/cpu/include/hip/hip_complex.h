// Complex numbers, as pairs with the real part in x.
#pragma once

#include <math.h>

#include "cpu/keywords.hpp"
#include "cpu/vector_types.hpp"

using hipFloatComplex = float2;
using hipDoubleComplex = double2;
using hipComplex = hipFloatComplex;

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.
#define HIPLADDER_COMPLEX(Complex, Real, f)                                          \
  HIPLADDER_ANYWHERE Complex make_##Complex(Real real, Real imaginary) {             \
    return {real, imaginary};                                                        \
  }                                                                                  \
  HIPLADDER_ANYWHERE Real hipCreal##f(Complex a) { return a.x; }                     \
  HIPLADDER_ANYWHERE Real hipCimag##f(Complex a) { return a.y; }                     \
  HIPLADDER_ANYWHERE Complex hipConj##f(Complex a) { return {a.x, -a.y}; }           \
  HIPLADDER_ANYWHERE Real hipCsqabs##f(Complex a) { return a.x * a.x + a.y * a.y; }  \
  HIPLADDER_ANYWHERE Real hipCabs##f(Complex a) { return sqrt##f(hipCsqabs##f(a)); } \
  HIPLADDER_ANYWHERE Complex hipCadd##f(Complex a, Complex b) { return a + b; }      \
  HIPLADDER_ANYWHERE Complex hipCsub##f(Complex a, Complex b) { return a - b; }      \
  HIPLADDER_ANYWHERE Complex hipCmul##f(Complex a, Complex b) {                      \
    return {a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y};                           \
  }                                                                                  \
  HIPLADDER_ANYWHERE Complex hipCdiv##f(Complex a, Complex b) {                      \
    return hipCmul##f(a, hipConj##f(b)) / hipCsqabs##f(b);                           \
  }                                                                                  \
  HIPLADDER_ANYWHERE Complex hipCfma##f(Complex a, Complex b, Complex c) {           \
    return hipCmul##f(a, b) + c;                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_COMPLEX(hipFloatComplex, float, f)
HIPLADDER_COMPLEX(hipDoubleComplex, double, )
#undef HIPLADDER_COMPLEX

HIPLADDER_ANYWHERE hipComplex make_hipComplex(float real, float imaginary) {
  return {real, imaginary};
}
HIPLADDER_ANYWHERE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex a) {
  return {a.x, a.y};
}
HIPLADDER_ANYWHERE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex a) {
  return {a.x, a.y};
}
