// Intrinsics, mathematics and vector types.
#include <gmock/gmock.h>
#include <hip/hip_runtime.h>

#include <array>
#include <climits>
#include <cmath>

#include "tests/platforms/cpu_test_support.hpp"

#define IN_KERNEL(...) results_of(1, 1, [] { return __VA_ARGS__; })[0]

namespace hipladder {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(Intrinsics, CountAndReverseBits) {
  EXPECT_EQ(IN_KERNEL(__popc(0xf0000001)), 5);
  EXPECT_EQ(IN_KERNEL(__popcll(0xf000000000000001)), 5);
  EXPECT_THAT(IN_KERNEL(array_of(__clz(0), __clz(1), __clz(-1))), ElementsAre(32, 31, 0));
  EXPECT_THAT(IN_KERNEL(array_of(__clzll(0), __clzll(1), __clzll(-1))), ElementsAre(64, 63, 0));
  EXPECT_THAT(IN_KERNEL(array_of(__ffs(0), __ffs(12), __ffs(INT_MIN))), ElementsAre(0, 3, 32));
  EXPECT_THAT(IN_KERNEL(array_of(__ffsll(0), __ffsll(LLONG_MIN))), ElementsAre(0, 64));
  EXPECT_EQ(IN_KERNEL(__brev(0x12345678)), 0x1e6a2c48);
  EXPECT_EQ(IN_KERNEL(__brevll(0x0123456789abcdef)), 0xf7b3d591e6a2c480);
}

TEST(Intrinsics, ReinterpretFloats) {
  EXPECT_EQ(IN_KERNEL(__float_as_uint(-0.0F)), 0x80000000);
  EXPECT_EQ(IN_KERNEL(__float_as_int(1.0F)), 0x3f800000);
  EXPECT_EQ(IN_KERNEL(__uint_as_float(0xc0000000)), -2.0F);
  EXPECT_EQ(IN_KERNEL(__int_as_float(0x3f000000)), 0.5F);
  EXPECT_EQ(IN_KERNEL(__double_as_longlong(1.0)), 0x3ff0000000000000);
  EXPECT_EQ(IN_KERNEL(__longlong_as_double(0x4000000000000000)), 2.0);
}

TEST(Intrinsics, MinAndMaxMixTypesAndSkipNaNs) {
  EXPECT_EQ(IN_KERNEL(min(-3, 2)), -3);
  EXPECT_EQ(max(3U, std::size_t{1} << 40), std::size_t{1} << 40);
  EXPECT_THAT(IN_KERNEL(array_of(min(NAN, 1.0F), min(1.0F, NAN), max(NAN, 1.0F), max(1.0F, NAN))),
              Each(1.0F));
  using std::min;
  EXPECT_EQ(min(4, 2), 2);
}

TEST(Intrinsics, MultiplyShiftAndPickBits) {
  EXPECT_EQ(IN_KERNEL(__mul24(-2, 0x1000003)), -6);
  EXPECT_EQ(IN_KERNEL(__umulhi(1U << 31, 4)), 2);
  EXPECT_EQ(IN_KERNEL(__sad(-1, 2, 1)), 4);
  EXPECT_EQ(IN_KERNEL(__funnelshift_l(1U << 31, 1, 1)), 3);
  EXPECT_EQ(IN_KERNEL(__byte_perm(0x33221100, 0x77665544, 0x7250)), 0x77225500);
  EXPECT_EQ(IN_KERNEL(__bitextract_u32(0xabcd, 8, 4)), 0xb);
}

TEST(Intrinsics, ConversionsRoundAndSaturate) {
  EXPECT_THAT(IN_KERNEL(array_of(__float2int_rn(2.5F), __float2int_rd(-0.5F), __float2int_rz(1e20F),
                                 __float2int_ru(NAN))),
              ElementsAre(2, -1, INT_MAX, 0));
  EXPECT_EQ(IN_KERNEL(__float2uint_rz(-1)), 0);
  EXPECT_EQ(IN_KERNEL(__saturatef(3)), 1);
}

TEST(Mathematics, HasWhatTheCLibraryLacks) {
  const auto near = [](double value) { return testing::DoubleNear(value, 1e-13); };
  EXPECT_THAT(IN_KERNEL(array_of(sinpi(1e6), cospi(0.5), cospi(3.0), sinpi(-0.5))),
              ElementsAre(0, 0, -1, -1));
  EXPECT_THAT(
      IN_KERNEL(array_of(erf(erfinv(0.3)), erf(erfinv(-0.9)), erfc(erfcinv(1e-200)) * 1e200 / 64,
                         normcdfinv(0.975), erfcx(10.0), cyl_bessel_i0(1.0), cyl_bessel_i1(1.0))),
      ElementsAre(near(0.3), near(-0.9), near(1.0 / 64), near(1.959963984540054),
                  near(0.05614099274382259), near(1.266065877752008), near(0.565159103992485)));
}

TEST(VectorTypes, HaveHipsLayoutAndOperators) {
  static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(uchar2) == 2);
  float4 vector = make_float4(1, 2, 3, 4) * 2 + float4{1, 0, 0, 0};
  vector -= 1;
  EXPECT_THAT((std::array{vector.x, vector.y, vector.z, vector.w}), ElementsAre(2, 3, 5, 7));
  EXPECT_TRUE(-make_int2(1, 2) == make_int2(-1, -2));
  EXPECT_TRUE(make_int2(1, 2) != make_int2(1, 3));
}

}  // namespace
}  // namespace hipladder
