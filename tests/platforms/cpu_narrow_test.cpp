// Half precision, bfloat16 and complex numbers on the CPU runtime.
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include <cmath>

#include "tests/platforms/cpu_test_support.hpp"

namespace hipladder {
namespace {

/// Between each two neighbours: a tie goes to the even one, and anything else to the nearer.
template <typename T>
void expect_rounding_to_nearest(unsigned infinity) {
  for (unsigned bits = 0; bits + 1 < infinity; ++bits) {
    const double below = T::from_bits(bits);
    const double tie = (below + static_cast<double>(T::from_bits(bits + 1))) / 2;
    ASSERT_EQ(T(below).__x, bits);
    ASSERT_EQ(T(-tie).__x, 0x8000 + bits + bits % 2);
    ASSERT_EQ(T(std::nextafter(tie, 0.0)).__x, bits);
    ASSERT_EQ(T(std::nextafter(tie, 1e300)).__x, bits + 1);
  }
}

TEST(Narrow, EveryNumberRoundsToTheNearest) {
  expect_rounding_to_nearest<__half>(0x7c00);
  expect_rounding_to_nearest<__hip_bfloat16>(0x7f80);
  EXPECT_EQ(__half2float(__ushort_as_half(1)), 0x1p-24F);
  EXPECT_EQ(__half2float(__float2half(65519)), 65504);
  EXPECT_TRUE(__hisinf(__float2half(65520)));
  EXPECT_EQ(__bfloat16_as_ushort(__float2bfloat16(1.5F)), 0x3fc0);
}

TEST(Narrow, ArithmeticRoundsEachOperationOnce) {
  const __half large = 2048;
  const __half one = 1;
  EXPECT_EQ(__half2float(large + one + one), 2048);
  const __half near_one = 1 + 0x1p-10F;
  EXPECT_EQ(__half2float(__hfma(near_one, near_one, -(near_one * near_one))), 0x1p-20F);
  const half2 pair = __hfma2(__floats2half2_rn(2, 3), __floats2half2_rn(4, 5), __half2half2(one));
  EXPECT_EQ(__low2float(pair), 9);
  EXPECT_EQ(__high2float(pair), 16);
  const __half signalling_nan = __ushort_as_half(0x7c01);
  EXPECT_EQ(__half2float(__hmax(signalling_nan, one) + __hmin(one, signalling_nan)), 2);
  EXPECT_FALSE(__hne(NAN, one));
  EXPECT_TRUE(__hneu(NAN, one));
}

TEST(Narrow, PairsAreShuffledAndAddedAtomically) {
  const DeviceArray<half2> sum(1);
  run(2, 8, [sum = sum.data()] { atomicAdd(sum, __shfl_xor(half2(threadIdx.x, 0.5F), 1)); });
  EXPECT_TRUE(sum.read()[0] == half2(56, 8));
}

TEST(Complex, MultipliesAndDivides) {
  const hipDoubleComplex product =
      hipCmul(make_hipDoubleComplex(1, 2), make_hipDoubleComplex(3, 4));
  EXPECT_EQ(hipCreal(product), -5);
  EXPECT_EQ(hipCimag(product), 10);
  EXPECT_DOUBLE_EQ(hipCimag(hipCdiv(product, make_hipDoubleComplex(3, 4))), 2);
  EXPECT_EQ(hipCabsf(hipConjf(make_hipFloatComplex(3, 4))), 5);
}

}  // namespace
}  // namespace hipladder
