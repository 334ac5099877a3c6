// What compiled kernels do. Most of these programs check themselves, and print each failure.
#include <algorithm>

#include "tests/hipcc-cpu/fixture.hpp"

namespace hipladder {
namespace {

using testing::HasSubstr;

const std::string no_failure = "64 lanes\n32 lanes\n";

TEST_F(HipccCpu, CompilesTheHostsSideAndTheDevicesAsHipccDoes) {
  EXPECT_EQ(output_of("hipcc-cpu -DROWS=3 -include tile.hpp language.hip && ./a.out"), no_failure);
}

TEST_F(HipccCpu, DoesArithmeticAsAGpuDoes) {
  EXPECT_EQ(output_of("hipcc-cpu arithmetic.hip && ./a.out"), no_failure);
}

TEST_F(HipccCpu, RunsRecursionFunctionPointersAndVirtualCalls) {
  EXPECT_EQ(output_of("hipcc-cpu calls.hip && ./a.out"), no_failure);
}

TEST_F(HipccCpu, KeepsLanesInStep) {
  EXPECT_EQ(output_of("hipcc-cpu waves.hip && ./a.out"), no_failure);
}

TEST_F(HipccCpu, StopsLanesThatRaceWhereTheyCannotBeInStep) {
  put("a.hip", R"(
    __device__ void add(char* sums, int rounds, int distance) {
      sums[threadIdx.x] += sums[threadIdx.x ^ distance];
      if (rounds > 1) add(sums, rounds - 1, distance);
    }
    __global__ void sum(int distance) {
      __shared__ char sums[64];
      sums[threadIdx.x] = 1;
      add(sums, 3, distance);
      if (threadIdx.x == 63) printf("%d ", sums[63]);
    }
    int main(int count, char**) {
      sum<<<2, 64>>>(count - 1);
      puts(hipGetErrorName(hipDeviceSynchronize()));
    })");
  EXPECT_EQ(output_of("hipcc-cpu a.hip && ./a.out"), "8 8 hipSuccess\n");
  const Outcome racing = run_command("./a.out with-neighbours");
  EXPECT_EQ(racing.out, "hipErrorNotSupported\n");
  EXPECT_THAT(racing.err, testing::HasSubstr("lanes race on shared memory"));
}

TEST_F(HipccCpu, GivesEachDeviceItsOwnVariablesAndPointersToThem) {
  EXPECT_EQ(output_of("hipcc-cpu variables.hip && ./a.out"),
            no_failure + no_failure + "101 with 64 lanes\n102 with 32 lanes\n");
}

TEST_F(HipccCpu, GdbShowsAThreadsVariablesAndSharedMemoryAfterABarrier) {
  if (!has("gdb")) GTEST_SKIP() << "there is no gdb";
  const std::string source = bytes_of("debugged.hip");
  const std::string before = source.substr(0, source.find("// Stop here."));
  const std::string line = std::to_string(std::count(before.begin(), before.end(), '\n') + 1);
  put("commands", "break debugged.hip:" + line + R"( if blockIdx.x == 1 && own == 70
    run
    print threadIdx
    printf "offset %d, before %d, mirrored %d\n", offset, before_barrier, mirrored
    print squares[77]@3
  )");
  EXPECT_THAT(
      output_of("hipcc-cpu --gpu gfx942 -g -O0 debugged.hip && gdb -batch -x commands a.out"),
      testing::AllOf(HasSubstr("{x = 30, y = 1, z = 0}"),
                     HasSubstr("offset 1000, before 1070, mirrored 81"),
                     HasSubstr("{5929, 6084, 6241}")));
}

}  // namespace
}  // namespace hipladder
