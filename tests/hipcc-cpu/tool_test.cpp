// hipcc-cpu as a user runs it.
#include <nlohmann/json.hpp>

#include "tests/hipcc-cpu/fixture.hpp"

namespace hipladder {
namespace {

using testing::HasSubstr;

TEST_F(HipccCpu, BuildsAMakefileAndKnowsWhatEachObjectDependsOn) {
  EXPECT_EQ(output_of("cd project && make HIPCC=hipcc-cpu >&2 && ./program"), "42\n");
  EXPECT_EQ(run_command("make -C project -q").exit_code, 0);
  EXPECT_EQ(run_command("make -C project -q -W scale.hpp scale.o").exit_code, 1);
}

TEST_F(HipccCpu, WritesOverNoSourceOrInput) {
  const std::string source = "int main() {}\n";
  for (const char* name : {"a.cpp", "b.hip", "c.h", "d.o"}) put(name, source);
  std::filesystem::create_symlink("a.cpp", "link");
  for (const std::string words : {"a.cpp -o a.cpp", "-c a.cpp -o link", "-E a.cpp -o ./a.cpp",
                                  "-o b.hip a.cpp", "a.cpp -MD -MF c.h", "a.cpp d.o -o d.o"}) {
    const Outcome outcome = run_command("hipcc-cpu " + words);
    EXPECT_EQ(outcome.exit_code, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite")) << words;
  }
  for (const char* name : {"a.cpp", "b.hip", "c.h", "d.o"}) EXPECT_EQ(bytes_of(name), source);
  output_of("hipcc-cpu -E a.cpp -o expanded.cpp");
}

const std::string build_and_test = " && cmake --build built && ctest --test-dir built";

TEST_F(HipccCpu, BuildsACMakeProjectThatFindsHip) {
  EXPECT_THAT(
      output_of(
          R"(cmake -S project -B built -DCMAKE_CXX_COMPILER=hipcc-cpu -DCMAKE_PREFIX_PATH="$PREFIX")" +
          build_and_test),
      HasSubstr("0 tests failed out of 1"));
}

TEST_F(HipccCpu, BuildsACMakeProjectInTheHipLanguage) {
  EXPECT_THAT(
      output_of(R"(cmake -S project -B built -DMORE_LANGUAGES=HIP -DCMAKE_PREFIX_PATH="$PREFIX" )"
                R"x(-DCMAKE_MODULE_PATH="$(find "$PREFIX"/lib* -name hip-language)")x" +
                build_and_test),
      HasSubstr("0 tests failed out of 1"));
}

TEST_F(HipccCpu, ItsPackageLeavesAnyOtherCompilerToTheRealOne) {
  std::filesystem::create_directories("rocm/lib/cmake/hip");
  put("rocm/lib/cmake/hip/hip-config.cmake", "message(STATUS \"the real one\")");
  put("CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.21)\nproject(a CXX)\nfind_package(hip REQUIRED)");
  EXPECT_THAT(output_of(R"(cmake -B built -DCMAKE_PREFIX_PATH="$PREFIX;$PWD/rocm")"),
              HasSubstr("the real one"));
}

TEST_F(HipccCpu, AHundredSharedLibrariesShareOnePoolOfWorkers) {
  EXPECT_EQ(output_of("hipcc-cpu -shared -fPIC -s -DFACTOR=3 project/scale.hip -o 0.so && "
                      "for i in $(seq 99); do cp 0.so $i.so; done && "
                      "hipcc-cpu project/load_many.cpp && HIPLADDER_CPU_THREADS=3 ./a.out ./*.so"),
            "3\n");
}

TEST_F(HipccCpu, TakesWhatHipccDoesAndFindsItClean) {
  put("words", "-DHIP_TEMPLATE_KERNEL_LAUNCH\n\"as_with_hipcc.hip\"");
  output_of("hipcc-cpu @words && ./a.out");
  output_of("hipcc-cpu '" PROGRAMS "/../../hipcheck/programs/syntax.hip' && ./a.out");
  if (has("hipcheck")) output_of("hipcc-cpu --check as_with_hipcc.hip && ./a.out");
}

TEST_F(HipccCpu, RunsCudaWithThirtyTwoLanesAndNotesWhatSixtyFourWouldBreak) {
  EXPECT_EQ(output_of("hipcc-cpu textbook.cu && ./a.out"), "8128\n");
  if (!has("hipcheck")) return;
  const auto report = nlohmann::json::parse(output_of("hipcheck --json textbook.cu"));
  EXPECT_EQ(report["findings"].size(), 0);
  EXPECT_THAT(report["notes"].dump(), HasSubstr("unwritten"));
}

TEST_F(HipccCpu, AGpuFixesTheMacrosTheWaveSizeAndTheInstructions) {
  put("a.hip", R"(#include <hip/hip_runtime.h>
    __global__ void show() {
    #ifdef __gfx1100__
      printf("RDNA 3 ");
    #endif
      printf("%d\n", warpSize);
      __builtin_amdgcn_mov_dpp(0, 0x142, 15, 15, false);
    }
    int main() { show<<<1, 1>>>(); return hipDeviceSynchronize() != hipSuccess; })");
  EXPECT_EQ(output_of("hipcc-cpu --gpu gfx942 a.hip && ./a.out"), "64\n");
  const Outcome narrow = run_command("hipcc-cpu --gpu gfx1100 a.hip && ./a.out");
  EXPECT_EQ(narrow.exit_code, 1);
  EXPECT_EQ(narrow.out, "RDNA 3 32\n");
  EXPECT_THAT(narrow.err, HasSubstr("needs a CDNA GPU"));
  EXPECT_THAT(run_command("hipcc-cpu --gpu gfx1 a.hip").err, HasSubstr("gfx90a|gfx942"));
}

TEST_F(HipccCpu, GdbStopsInAChosenThread) {
  if (!has("gdb")) GTEST_SKIP() << "there is no gdb";
  EXPECT_THAT(output_of("hipcc-cpu -g -O0 textbook.cu && gdb -batch -ex 'break textbook.cu:10 if "
                        "threadIdx.x == 32' "
                        "-ex run -ex 'print threadIdx' -ex 'info locals' ./a.out"),
              testing::AllOf(HasSubstr("{x = 32, y = 0, z = 0}"), HasSubstr("sum = 1520")));
}

}  // namespace
}  // namespace hipladder
