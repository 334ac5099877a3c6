#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "platforms/host/error.hpp"
#include "tools/kernel_info/formats.hpp"

namespace hipladder::kernel_info {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Options options_of(std::vector<const char*> words) {
  words.insert(words.begin(), "kernel_info");
  return parse_options(static_cast<int>(words.size()), words.data()).value();
}

TEST(KernelInfo, CountsTheWavesThatFit) {
  struct Case {
    const char* gpu;
    unsigned wave_size, vgprs, sgprs, lds_bytes, launch_bounds;
    Launch launch;
    unsigned waves;
    const char* limit;
  };
  // Those with no launch, and with LDS in whole steps, are what LLVM 21 says.
  // clang-format off
  const std::vector<Case> cases{
      {"gfx942",        64,  64, 100,     0, 1024, {},  8, "hardware"},
      {"gfx942",        64,  65,  20,     0, 1024, {},  7, "VGPRs"},
      {"gfx90a:xnack-", 64, 129,  20,     0,  256, {},  3, "VGPRs"},
      {"gfx942",        64,   8, 102,     0,  256, {},  7, "SGPRs"},
      {"gfx942",        64,   8,  20, 20480,  256, {},  3, "LDS"},
      {"gfx950",        64,   8,  20, 40960,  256, {},  4, "LDS"},
      {"gfx942",        64,   8,  20,     0,  768, {},  6, "block size"},
      {"gfx906",        64,   8,  20,     0,  128, {},  8, "block size"},  // 16 barriers.
      {"gfx906",        64,   8,  20,     0,   64, {}, 10, "hardware"},
      {"gfx1030",       32,  65, 106,     0,  256, {}, 12, "VGPRs"},
      {"gfx1100",       32,  96, 106,     0,  256, {}, 16, "hardware"},
      {"gfx1100",       32,  97,  20,     0,  256, {}, 12, "VGPRs"},
      {"gfx1100",       64,  97,  20,     0,  256, {},  7, "VGPRs"},
      {"gfx1201",       32,   8,  20, 32768,  256, {},  8, "LDS"},
      {"gfx942",        64,   8,  20, 13000,  256, {},  4, "LDS"},  // It takes 13312.
      {"gfx942",        64,  65,  20,     0, 1024, {1024},        4, "VGPRs"},
      {"gfx942",        64,   8,  20,  8192, 1024, {64},          2, "LDS"},
      {"gfx942",        64,   8,  20,  8192,  256, {1024, 8192},  4, "LDS"},
      {"gfx1100",       32,   8,  20,     4,  256, {256, 65536},  0, "LDS"}};
  // clang-format on
  for (const Case& one : cases) {
    SCOPED_TRACE(&one - cases.data());
    hsa::KernelMetadata kernel;
    kernel.resources = {one.wave_size, one.vgprs, 0, one.sgprs, one.lds_bytes};
    kernel.max_workgroup = one.launch_bounds;
    const Occupancy found = occupancy_of(kernel, one.gpu, one.launch).value();
    EXPECT_EQ(found.waves, one.waves);
    EXPECT_EQ(found.limit, one.limit);
  }
}

TEST(KernelInfo, GuessesNothingOfAnUnknownGpu) {
  Kernel kernel;
  kernel.gpu = "gfx94";
  kernel.resources.wave_size = kernel.max_workgroup = 64;
  kernel.occupancy = occupancy_of(kernel, kernel.gpu, {});
  EXPECT_THAT(to_tables({"", {kernel}}), HasSubstr("gfx94 holds is not known"));
  EXPECT_THAT(to_json({"", {kernel}}, {}), HasSubstr("\"waves_per_simd\": null"));
}

TEST(KernelInfo, ChecksEachResource) {
  hsa::KernelMetadata kernel;
  kernel.name = "sort_tiles<ByComparator>";
  kernel.resources.lds_bytes = 65536;
  EXPECT_THAT(faults_of(kernel, {}), IsEmpty());

  // No compiler emits this for a GPU with 64 KB, but one for a GPU with more would.
  kernel.resources.lds_bytes = 65537;
  kernel.uses_dynamic_stack = true;
  EXPECT_THAT(faults_of(kernel, {}), ElementsAre("65537 bytes of LDS", "a dynamic stack"));
}

TEST(KernelInfo, LetsOnlyTheNamedKernelsSpillScalars) {
  const Options lenient = options_of({"program", "--allow-sgpr-spills", "ByComparator"});
  hsa::KernelMetadata kernel;
  kernel.name = "sort_tiles<ByComparator>";
  kernel.resources.spilled_sgprs = 8;
  EXPECT_THAT(faults_of(kernel, {}), ElementsAre("8 spilled SGPRs"));
  EXPECT_THAT(faults_of(kernel, lenient), IsEmpty());
  kernel.name = "sort_tiles<ByCode>";
  EXPECT_THAT(faults_of(kernel, lenient), ElementsAre("8 spilled SGPRs"));
}

TEST(KernelInfo, KnowsTheKindsOfInstruction) {
  for (const auto& [text, kind] : {std::pair{"v_fmac_f32_e32 v3, s0, v2", "vector"},
                                   {"v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], 0", "matrix"},
                                   {"v_wmma_f32_16x16x16_f16 v[0:7]", "matrix"},
                                   {"v_add_u32_dpp v1, v1, v1 row_shr:1", "dpp"},
                                   {"ds_bpermute_b32 v1, v2, v1", "shuffle"},
                                   {"ds_load_b32 v0, v4", "lds"},
                                   {"buffer_load_dword v0, off", "global"},
                                   {"buffer_gl0_inv", "wait"},
                                   {"s_load_b32 s0, s[0:1], 0x0", "scalar_load"},
                                   {"s_mul_i32 s0, s0, s8", "scalar"}}) {
    EXPECT_EQ(kind_of(text, false), kind) << text;
  }
  EXPECT_EQ(kind_of("buffer_load_dword v0, off", true), "scratch");
}

TEST(KernelInfo, SortsItsOwnFlagsFromTheCompilers) {
  const Options options = options_of({"-I", "include", "a.hip", "--gpu", "gfx1030", "-DN=2",
                                      "--json", "--rocm-path=/opt", "--block=64", "b.cpp"});
  EXPECT_THAT(options.files, ElementsAre("a.hip", "b.cpp"));
  EXPECT_THAT(options.compiler_flags, ElementsAre("-I", "include", "-DN=2", "--rocm-path=/opt"));
  EXPECT_EQ(options.gpu, "gfx1030");
  EXPECT_EQ(options.launch.block, 64U);
}

TEST(KernelInfo, RefusesBadUsage) {
  for (const std::vector<const char*>& words : {std::vector<const char*>{"--json"},
                                                {"a.hip", "--gpu"},
                                                {"a.hip", "--gpu", "sm_90"},
                                                {"a.hip", "--gpu", "gfx90a,gfx1030"},
                                                {"a.hip", "--block", "0"},
                                                {"a.hip", "--kernel", "("},
                                                {"a.hip", "-o", "a.s"}}) {
    EXPECT_THROW(options_of(words), Error) << words.back();
  }
  EXPECT_THROW(survey(options_of({"."})), Error);
}

}  // namespace
}  // namespace hipladder::kernel_info
