// What the command line makes of a file: its language, its GPUs, and libraries.
#include "tests/hipcc-cpu/fixture.hpp"

namespace hipladder {
namespace {

TEST_F(HipccCpu, WithNoFlagThereIsADeviceOfEachWaveSize) {
  const std::string narrow = "gfx1100 runs gfx1100 32 lanes\n";
  EXPECT_EQ(output_of("hipcc-cpu devices.hip && ./a.out"),
            "gfx942 runs gfx942 64 lanes\n" + narrow);
  EXPECT_EQ(output_of("HIP_VISIBLE_DEVICES=1 ./a.out"), narrow);
}

TEST_F(HipccCpu, OffloadArchTakesTheFirstGpuOfEachWaveSize) {
  EXPECT_EQ(output_of("hipcc-cpu --offload-arch=gfx90a:xnack-,gfx942 --offload-arch=gfx1030 "
                      "--offload-arch=gfx1100 devices.hip && ./a.out"),
            "gfx90a runs gfx90a 64 lanes\ngfx1030 runs gfx1030 32 lanes\n");
}

TEST_F(HipccCpu, OneOffloadArchGivesTwoDevicesAndGpuGivesOne) {
  const std::string device = "gfx1030 runs gfx1030 32 lanes\n";
  EXPECT_EQ(output_of("hipcc-cpu --offload-arch=gfx1030 devices.hip && ./a.out"), device + device);
  EXPECT_EQ(output_of("hipcc-cpu --gpu gfx1030 devices.hip && ./a.out"), device);
}

TEST_F(HipccCpu, ACuFileIsCudaUnlessItIncludesHip) {
  EXPECT_EQ(output_of("hipcc-cpu no_header.cu && ./a.out"), "241 of 32\n140 of 32\n");

  // A port may keep its files' names. One without kernels has no say in the wave size.
  put("helper.cu", "int helper() { return 1; }\n");
  EXPECT_EQ(output_of("cp devices.hip ported.cu && hipcc-cpu helper.cu ported.cu && ./a.out"),
            "gfx942 runs gfx942 64 lanes\ngfx1100 runs gfx1100 32 lanes\n");
}

TEST_F(HipccCpu, MakesAStaticLibrary) {
  for (const std::string flag : {"-fno-gpu-rdc", "-fgpu-rdc"}) {
    EXPECT_EQ(
        output_of("cd library && hipcc-cpu --gpu gfx942 --emit-static-lib triple.hip " + flag +
                  " -o libtriple.a && hipcc-cpu host_user.cpp -L. -ltriple && ./a.out"),
        "15\n")
        << flag;
  }
}

TEST_F(HipccCpu, LinksDeviceCodeFromAnArchiveThatComesFirst) {
  EXPECT_EQ(output_of("cd library && hipcc-cpu -fgpu-rdc -c triple.hip && ar rcs lib.a triple.o && "
                      "hipcc-cpu -fgpu-rdc lib.a device_user.hip && ./a.out && "
                      "HIP_VISIBLE_DEVICES=1 ./a.out"),
            "45\n45\n");
}

TEST_F(HipccCpu, GivesPlainCppToTheChosenCompiler) {
  put("which.hip", R"(extern "C" int puts(const char*);
    int main() {
    #if defined(__HIP__)
      puts("HIP");
    #elif defined(__clang__)
      puts("clang");
    #else
      puts("GCC");
    #endif
    })");
  EXPECT_EQ(output_of("hipcc-cpu -x c++ which.hip && ./a.out"), "clang\n");
  if (!has("g++")) GTEST_SKIP() << "there is no g++";
  EXPECT_EQ(output_of("hipcc-cpu --compiler g++ -x c++ which.hip && ./a.out"), "GCC\n");
  EXPECT_EQ(output_of("hipcc-cpu --compiler g++ --target=$(g++ -dumpmachine) -x c++ -c which.hip "
                      "&& g++ which.o && ./a.out"),
            "GCC\n");
  EXPECT_EQ(output_of("hipcc-cpu --compiler g++ --gpu gfx942 library/triple.hip "
                      "library/host_user.cpp && ./a.out"),
            "15\n");
}

TEST_F(HipccCpu, ItsVersionHasTheLineThatBuildSystemsLookFor) {
  EXPECT_THAT(output_of("hipcc-cpu --version"), testing::StartsWith("HIP version: 6."));
}

}  // namespace
}  // namespace hipladder
