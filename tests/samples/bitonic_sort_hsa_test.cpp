// bitonic_sort_hsa as a user runs it, on the CPU device's HSA runtime.
#include <fmt/format.h>

#include "platforms/cpu/include/hip/cpu/abi.hpp"
#include "tests/support/code_objects.hpp"
#include "tests/support/program.hpp"

namespace hipladder::hsa {
namespace {

using testing::HasSubstr;

class HsaSort : public testing::Test {
 protected:
  static void expect_exit(int code, const std::string& words, const std::string& flags,
                          const std::string& environment = "") {
    const Outcome outcome = run_command(environment + " bitonic_sort_hsa --repeat 1 " + flags);
    EXPECT_EQ(outcome.exit_code, code) << flags << "\n" << outcome;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(words)) << flags;
  }

  static std::string loading(const std::string& name) {
    return "--code-object '" + code_object_path(name) + "' ";
  }

 private:
  ScratchFolder folder_;
};

TEST_F(HsaSort, SortsEveryTypeBothWaysWithItsOwnKernel) {
  for (const auto& [type, key] : {std::pair{"u32", "unsigned int"},
                                  {"i32", "int"},
                                  {"f32", "float"},
                                  {"u64", "unsigned long"},
                                  {"i64", "long"},
                                  {"f64", "double"}}) {
    for (const char* flags : {"-s inc --device 0", "-s dec --device 1"}) {
      expect_exit(0, fmt::format("stage_pass<{}>", key),
                  fmt::format("-n 100 --distribution extremes --type {} {}", type, flags));
    }
  }
}

TEST_F(HsaSort, CountsALaunchForEachPass) {
  // The last has more launches than the ring has slots.
  for (const auto& [length, launches] :
       {std::pair{0U, 0U}, {1, 0}, {2, 1}, {3, 3}, {256, 36}, {4096, 78}}) {
    const Outcome outcome = run_command(fmt::format(
        "bitonic_sort_hsa --repeat 1 --json -n {} >report && grep -cE '\"launches\": *{},' report",
        length, launches));
    EXPECT_EQ(outcome.out, "2\n") << length << "\n" << outcome;
  }
}

TEST_F(HsaSort, ChoosesADeviceByNumber) {
  expect_exit(0, "gfx942", "-n 9 --device 0");
  expect_exit(0, "gfx1100", "-n 9 --device 1");
  expect_exit(2, "gfx1100", "-n 9 --device 2");
}

TEST_F(HsaSort, FindsNoDeviceWithoutAGpuAgent) {
  expect_exit(77, "no GPU agent", "", "ROCR_VISIBLE_DEVICES=-1");
}

TEST_F(HsaSort, RefusesMoreKeysThanTheDeviceHolds) {
  expect_exit(3, "32.0 MiB", "-n 4194305", "HIPLADDER_CPU_MEMORY_MB=16");
}

TEST_F(HsaSort, RunsAStudentsKernelWithinItsLaunchBounds) {
  expect_exit(0, "kernel: right", loading("hsa_kernels") + "--kernel right -n 1000");
}

TEST_F(HsaSort, RejectsAKernelThatSkipsAPass) {
  expect_exit(1, "FAILED", loading("hsa_kernels") + "--kernel skips_a_pass -n 1000");
}

TEST_F(HsaSort, TakesAStudentsOnlyKernel) {
  expect_exit(1, "kernel: narrow", loading("version_5") + "-n 1000");  // It runs, but cannot sort.
}

TEST_F(HsaSort, SaysWhatIsWrongWithAStudentsKernel) {
  const std::string student = loading("version_4");
  expect_exit(2, "It has\n  narrow\n  course::three_arguments", student);
  expect_exit(2, "wrong parameters (their bytes: 8, 4, 4)", student + "--kernel three_arguments");
  expect_exit(3, "--offload-arch=gfx1100", student + "--kernel narrow --device 1");
}

TEST_F(HsaSort, RefusesInOneLineACodeObjectThatOnlyAGpuCanRun) {
  // One from hipcc has the same metadata, and lacks this symbol.
  std::string bytes = code_object_bytes("version_5");
  for (std::size_t at = 0; (at = bytes.find(cpu::gpu_symbol, at)) != std::string::npos;) {
    bytes[at] = 'x';
  }
  const Outcome outcome = run_command("bitonic_sort_hsa --code-object " + put("gpu.hsaco", bytes));
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, testing::MatchesRegex("[^\n]*runs only on a GPU[^\n]*--genco\n"));
}

}  // namespace
}  // namespace hipladder::hsa
