// --genco, and HIP's two ways to its code objects.
#include "tests/hipcc-cpu/fixture.hpp"

namespace hipladder {
namespace {

using testing::HasSubstr;

TEST_F(HipccCpu, ACodeObjectLoadsOnEachDeviceThatItWasMadeFor) {
  output_of("hipcc-cpu modules.cpp -o load && hipcc-cpu --genco -MD module_kernels.hip");
  EXPECT_EQ(output_of("./load module_kernels.hsaco"), "64 lanes\n32 lanes\n");
  EXPECT_THAT(bytes_of("module_kernels.d"),
              testing::StartsWith("module_kernels.hsaco: module_kernels.hip"));

  output_of(
      "hipcc-cpu --offload-arch=gfx1100 --cuda-device-only --no-gpu-bundle-output -c "
      "module_kernels.hip -o one.co");
  EXPECT_EQ(output_of("./load one.co"), "hipErrorNoBinaryForGpu\n64 lanes\n32 lanes\n");

  // Without its code for the host, it is as one of hipcc's.
  std::string bytes = bytes_of("one.co");
  put("for_gpu.co", bytes.replace(bytes.rfind("hipladder.plain"), 1, "x"));
  const Outcome refused = run_command("HIP_VISIBLE_DEVICES=1 ./load for_gpu.co");
  EXPECT_EQ(refused.out, "hipErrorInvalidImage\n32 lanes\n");
  EXPECT_THAT(refused.err, testing::MatchesRegex("[^\n]*only a GPU can run it[^\n]*--genco\n"));

  const Outcome two = run_command("hipcc-cpu --genco module_kernels.hip waves.hip");
  EXPECT_EQ(two.exit_code, 2);
  EXPECT_THAT(two.err, HasSubstr("one source file"));
}

TEST_F(HipccCpu, LinksOurHsaRuntimeByEitherOfAmdsNames) {
  if (!std::filesystem::exists(HIPLADDER_HSA_LIBRARY)) GTEST_SKIP() << "HSA was left out";
  put("a.c", "int hsa_init(void); int main(void) { return hsa_init(); }");
  output_of("hipcc-cpu -c a.c && hipcc-cpu a.o -lhsa-runtime64 && ./a.out");
  output_of("hipcc-cpu a.o /opt/rocm/lib/libhsa-runtime64.so.1.14.0 && ./a.out");

  put("b.c", "int hsa_soft_queue_create(void); int main(void) { return hsa_soft_queue_create(); }");
  EXPECT_THAT(run_command("hipcc-cpu b.c -lhsa-runtime64").err,
              HasSubstr("not supported: hsa_soft_queue_create"));
}

TEST_F(HipccCpu, HipRtcCompilesWhileTheProgramRunsAlsoUnderTheChecker) {
  const std::string expected = "_Z5scaleIfEvPT_ gave 4.5\n";
  EXPECT_EQ(output_of("hipcc-cpu modules.cpp -lhiprtc && PATH=/usr/bin ./a.out"), expected);
  if (has("hipcheck")) {
    EXPECT_EQ(output_of("hipcheck modules.cpp --gpu gfx90a"),
              expected + "\nhipcheck: clean with 64-lane waves\n");
  }
}

}  // namespace
}  // namespace hipladder
