// Less common parts of HIP, each against what AMD's headers and manuals give.
#include <gmock/gmock.h>
#include <hip/cooperative_groups/hip_reduce.h>
#include <hip/hip_ext.h>
#include <hip/hip_fp8.h>

#include <array>
#include <cmath>

#include "tests/platforms/cpu_test_support.hpp"

// HIP lacks these, so programs define them.
__device__ __hip_bfloat162 __float2bfloat162_rn(float both) { return {both, both}; }
__device__ float2 __shfl_xor(float2 value, int mask) {
  return {__shfl_xor(value.x, mask), __shfl_xor(value.y, mask)};
}

namespace hipladder {
namespace {

namespace cg = cooperative_groups;
using testing::ElementsAre;

static_assert(alignof(double4) == 32 && alignof(long4) == 32);

template <typename Body>
auto on_device(Body body) {
  return results_of(1, 1, body)[0];
}

TEST(Names, EveryThreadOfATileGetsItsReduction) {
  const auto results = results_of(1, 64, [] {
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    const unsigned i = threadIdx.x;
    return array_of(
        cg::reduce(tile, i, cg::plus<unsigned>()), cg::reduce(tile, i, cg::less<unsigned>()),
        cg::reduce(tile, i, cg::greater<unsigned>()), cg::reduce(tile, i, cg::bit_and<unsigned>()),
        cg::reduce(tile, i, cg::bit_or<unsigned>()),
        cg::reduce(tile, i | 1U << (8 + i % 3), cg::bit_xor<unsigned>()));
  });
  for (unsigned i = 0; i < 64; ++i) {
    const unsigned first = i / 8 * 8;
    const unsigned odd_ones_out = 0x700 ^ 1U << (8 + (first + 2) % 3);
    EXPECT_THAT(results[i],
                ElementsAre(8 * first + 28, first, first + 7, first, first + 7, odd_ones_out));
  }
}

TEST(Names, AGroupOfAnySizeIsReduced) {
  const auto sums = results_of(1, 32, [] {
    if (threadIdx.x % 3 != 0) return 0.0;
    return cg::reduce(cg::coalesced_threads(), threadIdx.x + 0.5, cg::plus<double>());
  });
  for (unsigned i = 0; i < 32; i += 3) EXPECT_EQ(sums[i], 170.5);
}

__global__ void fill(double* values, double value) { values[threadIdx.x] = value; }

TEST(Names, AnExtendedLaunchConvertsItsArgumentsAndRecordsItsEvents) {
  const DeviceArray<double> values(2);
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  hipEventCreate(&start);
  hipEventCreate(&stop);
  hipExtLaunchKernelGGL(fill, 1, 2, 0, nullptr, start, stop, 0, values.data(), 7);
  float milliseconds = 0;
  EXPECT_EQ(hipEventElapsedTime(&milliseconds, start, stop), hipSuccess);
  EXPECT_GT(milliseconds, 0);
  hipExtLaunchKernelGGL(fill, 1, 1, 0, nullptr, nullptr, nullptr, hipExtAnyOrderLaunch,
                        values.data(), 8);
  EXPECT_THAT(values.read(), ElementsAre(8, 7));
  expect_error(hipExtLaunchKernel(reinterpret_cast<const void*>(fill), 0, 1, nullptr, 0, nullptr,
                                  start, stop, 0),
               hipErrorInvalidConfiguration);
  hipEventDestroy(start);
  hipEventDestroy(stop);
}

template <typename T>
float fp8_value(unsigned bits) {
  return __builtin_bit_cast(T, static_cast<unsigned char>(bits));
}

/// Between each two neighbours: a tie goes to the even one, and anything else to the nearer.
template <typename T>
void expect_format(float least, float most, unsigned bits_of_most) {
  EXPECT_EQ(fp8_value<T>(1), least);
  EXPECT_EQ(fp8_value<T>(bits_of_most), most);
  EXPECT_EQ(T(-1e9).__x, 0x80 + bits_of_most);
  EXPECT_TRUE(std::isnan(static_cast<float>(T(NAN))));
  for (unsigned bits = 0; bits < bits_of_most; ++bits) {
    const double tie = (fp8_value<T>(bits) + fp8_value<T>(bits + 1)) / 2.0;
    ASSERT_EQ(T(fp8_value<T>(bits)).__x, bits);
    ASSERT_EQ(T(tie).__x, bits + bits % 2);
    ASSERT_EQ(T(std::nextafter(tie, 0.0)).__x, bits);
    ASSERT_EQ(T(std::nextafter(tie, 1e300)).__x, bits + 1);
  }
}

TEST(Names, Fp8RoundsToTheNearest) {
  expect_format<__hip_fp8_e4m3>(0x1p-9F, 448, 0x7e);
  expect_format<__hip_fp8_e5m2>(0x1p-16F, 57344, 0x7b);
  expect_format<__hip_fp8_e4m3_fnuz>(0x1p-10F, 240, 0x7f);
  expect_format<__hip_fp8_e5m2_fnuz>(0x1p-17F, 57344, 0x7f);
}

TEST(Names, Fp8FormatsDifferInZerosInfinitiesAndNans) {
  const auto in_each_format = [](float value, __hip_saturation_t saturation) {
    return on_device([=] {
      return array_of(__hip_cvt_float_to_fp8(value, saturation, __HIP_E4M3),
                      __hip_cvt_float_to_fp8(value, saturation, __HIP_E5M2),
                      __hip_cvt_float_to_fp8(value, saturation, __HIP_E4M3_FNUZ),
                      __hip_cvt_float_to_fp8(value, saturation, __HIP_E5M2_FNUZ));
    });
  };
  EXPECT_THAT(in_each_format(1, __HIP_NOSAT), ElementsAre(0x38, 0x3c, 0x40, 0x40));
  EXPECT_THAT(in_each_format(-1e-9F, __HIP_NOSAT), ElementsAre(0x80, 0x80, 0, 0));
  EXPECT_THAT(in_each_format(1e9F, __HIP_NOSAT), ElementsAre(0x7f, 0x7c, 0x80, 0x80));
  EXPECT_THAT(in_each_format(-INFINITY, __HIP_SATFINITE), ElementsAre(0xff, 0xfc, 0x80, 0x80));
  EXPECT_EQ(fp8_value<__hip_fp8_e5m2>(0xfc), -INFINITY);
}

TEST(Names, Fp8ConvertsToOtherTypesAloneAndPacked) {
  EXPECT_EQ(static_cast<signed char>(__hip_fp8_e4m3(448)), 127);
  EXPECT_EQ(static_cast<int>(__hip_fp8_e4m3(NAN)), 0);
  EXPECT_EQ(__half2float(__hip_fp8_e5m2(__hip_bfloat16(1.75))), 1.75);
  EXPECT_EQ(__hip_fp8x2_e4m3(make_float2(1, 2)).__x, 0x4038);
  EXPECT_EQ(__hip_cvt_halfraw2_to_fp8x2(__half2(1, 2), __HIP_NOSAT, __HIP_E4M3), 0x4038);
  EXPECT_TRUE(__half2(__hip_cvt_fp8x2_to_halfraw2(0x4038, __HIP_E4M3)) == __half2(1, 2));
  EXPECT_TRUE(on_device([]() -> float4 {
                return __hip_fp8x4_e4m3_fnuz(make_float4(1, -2, 17, 300));
              }) == make_float4(1, -2, 16, 240));
  EXPECT_EQ(__hip_fp8x4_e4m3(__half2(0, 0), __half2(1, 2)).__x, 0x4038U);
}

// Each GPU has some of these instructions, and the attribute asks for them all.
#define WITH_DOT_PRODUCTS \
  __attribute__((target("dot1-insts,dot2-insts,dot7-insts,dot8-insts,dot10-insts")))

template <bool clamp>
__global__ void dot_products(long long* results) {
#ifdef __HIP_DEVICE_COMPILE__
  using Shorts = short __attribute__((ext_vector_type(2)));
  using UnsignedShorts = unsigned short __attribute__((ext_vector_type(2)));
  using Halves = _Float16 __attribute__((ext_vector_type(2)));
  [=]() WITH_DOT_PRODUCTS {
    results[0] = __builtin_amdgcn_sdot2(Shorts{-3, 4}, Shorts{5, 1}, INT_MIN, clamp);
    results[1] =
        __builtin_amdgcn_udot2(UnsignedShorts{65535, 65535}, UnsignedShorts{65535, 3}, 0, clamp);
    results[2] = __builtin_amdgcn_sdot4(0x01ff0203, 0x04050607, INT_MAX, clamp);
    results[3] = __builtin_amdgcn_udot4(0x01ff0203, 0x04050607, 1, clamp);
    results[4] = __builtin_amdgcn_sdot8(0x7000000f, 0x20000003, 1, clamp);
    results[5] = __builtin_amdgcn_udot8(0x7000000f, 0x20000003, UINT_MAX, clamp);
    results[6] = __builtin_amdgcn_sudot4(true, 0xfe, false, 0xff, 1, clamp);
    results[7] = __builtin_amdgcn_sudot8(false, 0xe, true, 0xf, 1, clamp);
    results[8] = static_cast<long long>(
        __builtin_amdgcn_fdot2(Halves{2048, 0.5}, Halves{2048, 2}, 2, clamp));
  }();
#else
  static_cast<void>(results);
#endif
}

TEST(Names, DotProductsWrapOrClamp) {
  const DeviceArray<long long> results(9);
  hipLaunchKernelGGL(dot_products<false>, 1, 1, 0, nullptr, results.data());
  EXPECT_THAT(results.read(),
              ElementsAre(INT_MAX - 10, 65534, INT_MIN + 31, 1313, 12, 58, -509, -13, 4194307));
  hipLaunchKernelGGL(dot_products<true>, 1, 1, 0, nullptr, results.data());
  EXPECT_THAT(results.read(),
              ElementsAre(INT_MIN, UINT_MAX, INT_MAX, 1313, 12, UINT_MAX, -509, -13, 1));
}

TEST(Names, AMixedDotProductTakesItsFieldsFromItsTypes) {
  const auto results = on_device([] {
    const __half2 halves(1.5, 2);
    return std::array<double, 7>{
        1.0 * amd_mixed_dot(make_short2(-3, 4), make_short2(5, 1), 1, false),
        1.0 * amd_mixed_dot(make_ushort2(65535, 65535), make_ushort2(65535, 3), 0, true),
        1.0 * amd_mixed_dot(make_char4(1, -1, 2, 3), make_char4(4, 5, 6, 7), 0, false),
        1.0 * amd_mixed_dot(make_uchar4(1, 255, 2, 3), make_uchar4(4, 5, 6, 7), 0, false),
        1.0 * amd_mixed_dot(0x7f, 0x23, 0, false),
        1.0 * amd_mixed_dot(0x7fU, 0x23U, 0U, false),
        amd_mixed_dot(halves, __ldcs(&halves), 1, false)};
  });
  EXPECT_THAT(results, ElementsAre(-10, UINT_MAX, 32, 1312, 11, 59, 7.25));
}

TEST(Names, HalfConversionsIgnoreTheModeWhereAmdsDo) {
  const auto to_integers = [] {
    return array_of(__half2int_rn(2.75F), __half2int_ru(2.25F), __half2int_rd(-2.25F));
  };
  EXPECT_THAT(on_device(to_integers), ElementsAre(2, 2, -2));
  const auto to_halves = [] {
    return std::array<float, 4>{__int2half_rz(2051), __int2half_rd(-2049), __float2half_rz(2051),
                                __float2half_ru(1e-30F)};
  };
  EXPECT_THAT(on_device(to_halves), ElementsAre(2052, -2048, 2050, 0x1p-24F));
  EXPECT_THAT(to_halves(), ElementsAre(2052, -2048, 2052, 0));
}

TEST(Names, OtherConversionsRoundAsTheirNamesSay) {
  EXPECT_EQ(on_device([] { return __float2int_rn(2.75F); }), 3);
  EXPECT_EQ(on_device([] { return __int2float_rd((1 << 24) + 3); }), (1 << 24) + 2);
  EXPECT_EQ(on_device([] { return __bfloat162float(__int2bfloat16_rn(259)); }), 260);
}

TEST(Names, AProgramMayDefineWhatHipLacks) {
  const DeviceArray<__hip_bfloat162> sum(1);
  run(1, 4, [sum = sum.data()] {
    unsafeAtomicAdd(sum, __float2bfloat162_rn(__shfl_xor(float2(0, threadIdx.x), 3).y *
                                              static_cast<float>(threadIdx.x)));
  });
  EXPECT_TRUE(sum.read()[0] == __hip_bfloat162(4, 4));
}

TEST(Names, ErrorsThatNeverOccurHereHaveHipsNumbers) {
  EXPECT_STREQ(hipGetErrorName(hipError_t{4}), "hipErrorDeinitialized");
  EXPECT_STREQ(hipGetErrorName(hipError_t{500}), "hipErrorNotFound");
  EXPECT_STREQ(hipGetErrorName(hipErrorMapBufferObjectFailed), "hipErrorMapFailed");
  EXPECT_EQ(hipErrorRuntimeOther, 1053);
}

}  // namespace
}  // namespace hipladder
