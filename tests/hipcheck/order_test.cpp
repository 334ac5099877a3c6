// The second run goes in reverse, and a third tells the order from the wave size.
#include "tool_test.hpp"

namespace hipladder::hipcc {
namespace {

using testing::AllOf;
using testing::Not;

class Order : public Hipcheck {};

TEST_F(Order, AResultMayNotDependOnTheOrderOfBlocksWavesOrLanes) {
  const std::string source = R"(
    __managed__ int count, first;
    __global__ void race_to_be_first(int stride) {
      const int id = blockIdx.x * blockDim.x + threadIdx.x;
      if (id % stride == 0 && atomicAdd(&count, 1) == 0) first = id;
    }
    int main(int, char** words) {
      race_to_be_first<<<atoi(words[1]), atoi(words[2])>>>(atoi(words[3]));
      return hipDeviceSynchronize() != hipSuccess || first != 0;
    })";
  for (const Words& shape : {Words{"2", "1", "1"}, {"1", "128", "64"}, {"1", "2", "1"}}) {
    EXPECT_EQ(check_source(source, Words{"--"} + shape), 1);
    EXPECT_THAT(output_, AllOf(HasSubstr("[order] a result"), Not(HasSubstr("[wave-size]"))));
  }
}

TEST_F(Order, ABlockThatWaitsByItsIndexFinishesWithItsMemoryAndGetsANote) {
  const std::string source = R"(
    __managed__ int ready[3], sums[3];
    __global__ void chain() {
      __shared__ int own[64];
      own[threadIdx.x] = blockIdx.x + 1;
      if (threadIdx.x == 1) sums[blockIdx.x] = 0;
      __syncthreads();
      if (threadIdx.x != 0) return;
      while (blockIdx.x > 0 && atomicOr(&ready[blockIdx.x - 1], 0) == 0) {}
      __threadfence();
      sums[blockIdx.x] += own[63] + (blockIdx.x > 0 ? sums[blockIdx.x - 1] : 0);
      __threadfence();
      atomicExch(&ready[blockIdx.x], 1);
    }
    int main() {
      chain<<<3, 64>>>();
      return hipDeviceSynchronize() != hipSuccess || sums[2] != 6;
    })";
  ASSERT_EQ(check_source(source, {"--json"}), 0) << output_;
  const Json notes = Json::parse(output_)["notes"];
  ASSERT_EQ(notes.size(), 1);
  EXPECT_EQ(notes[0]["kind"], "order");
  EXPECT_EQ(notes[0]["events"][0]["line"], 9);
}

TEST_F(Order, AWaveSizeIsNotTakenForIt) {
  const std::string source = R"(
    __managed__ unsigned last;
    __global__ void groups() {
      const unsigned lane = threadIdx.x % 32, top = __shfl(threadIdx.x, 31, WIDTH);
      if (threadIdx.x == 32 + lane) atomicMax(&last, top);
    }
    int main() {
      groups<<<1, 64>>>();
      return hipDeviceSynchronize() != hipSuccess || last != 63;
    })";
  EXPECT_EQ(check_source(source, {"-DWIDTH=warpSize"}), 1);
  EXPECT_THAT(output_, AllOf(HasSubstr("fails with 64-lane"), Not(HasSubstr("[order]")),
                             testing::ContainsRegex("note: .* no width.*a.cpp:4")));
  EXPECT_EQ(check_source(source, {"-DWIDTH=32"}), 0);
  EXPECT_THAT(output_, Not(HasSubstr("note")));
}

}  // namespace
}  // namespace hipladder::hipcc
