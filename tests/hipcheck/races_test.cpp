// Races between the threads of a launch.
#include "checker_test.hpp"

namespace hipladder::test {
namespace {

constexpr int first_line = __LINE__;
__global__ void read_right(int* data, bool bug) {
  __shared__ int tile[block];
  tile[threadIdx.x] = data[threadIdx.x];
  if (!bug) __syncthreads();
  data[threadIdx.x] = tile[(threadIdx.x + 1) % block];
}

TEST(Race, NamesKernelLinesThreadsBufferAndOffset) {
  const auto line = [](int number) { return "_test.cpp:" + std::to_string(first_line + number); };
  expect_finding("race",
                 "in kernel read_right\n  read at [^ ]*" + line(5) +
                     R"( by block \(0, 0, 0\), thread \(0, 0, 0\))" + "\n  write at [^ ]*" +
                     line(3) + R"( by block \(0, 0, 0\), thread \(1, 0, 0\))" +
                     "\n  byte offset 4 of shared array tile .*__syncthreads",
                 launch<read_right>);
}

__global__ void reuse_tiles(int* data, bool bug) {
  __shared__ int a[block];
  __shared__ int b[block];
  for (int round = 0; round < 3; ++round) {
    a[threadIdx.x] = round;
    b[threadIdx.x] = round;
    __syncthreads();
    data[threadIdx.x] += a[block - 1 - threadIdx.x] * b[0];
    if (!bug) __syncthreads();
  }
}

TEST(Race, OneMissingBarrierOverTwoTilesIsOneReport) {
  expect_finding("race", "shared array", launch<reuse_tiles>);
}

constexpr int loop_line = __LINE__ + 3;
__global__ void rounds(int* data, bool bug) {
  __shared__ int tile[block];
  for (int round = 0; round < 3; ++round) {
    tile[threadIdx.x] = round;
    __syncthreads();
    const int lowest = __shfl(round, 0);
    data[threadIdx.x] += tile[block - 1 - threadIdx.x] + lowest;
    if (!bug) __syncthreads();
  }
}

TEST(Race, SaysThatTheBarrierIsMissingBetweenALoopsRounds) {
  const auto at = [](int number) { return " at [^ ]*:" + std::to_string(loop_line + number); };
  expect_finding("race",
                 "missing after the read" + at(4) + ", before the next round's write" + at(1) +
                     ". The barrier" + at(2) + " .*end of the loop's body",
                 launch<rounds>);
}

__device__ int reversed(int value) {
  __shared__ int tile[block];
  tile[threadIdx.x] = value;
  __syncthreads();
  return tile[block - 1 - threadIdx.x];
}

__global__ void reverse_twice(int* data, bool bug) {
  const int once = reversed(data[threadIdx.x]);
  if (!bug) __syncthreads();
  data[threadIdx.x] = reversed(once);
}

TEST(Race, SaysThatTheBarrierIsMissingBetweenTwoCalls) {
  expect_finding("race", "missing after the read .* next call's write .*between the calls",
                 launch<reverse_twice>);
}

__global__ void last_overwrites(int* data, bool bug) {
  const int seen = data[0];
  if (!bug) __syncthreads();
  if (threadIdx.x == block - 1) data[0] = seen + 1;
}

TEST(Race, WriteByTheLastOfManyReaders) {
  expect_finding("race", "of a block", launch<last_overwrites>);
}

__global__ void forget_block(int* data, bool bug) {
  data[(bug ? 0 : blockIdx.x * block) + threadIdx.x] = 1;
}

TEST(Race, BetweenBlocks) {
  expect_finding("race", R"(two blocks.*block \(1, 0, 0\))", launch<forget_block, 2>);
}

__global__ void write_bytes(int* data, bool bug) {
  data[threadIdx.x] = 0;
  __syncthreads();
  reinterpret_cast<char*>(data)[threadIdx.x] = 1;
  if (!bug) __syncthreads();
  if (threadIdx.x == 5) data[block - 1] = data[0];
}

TEST(Race, BytesOfAWordAreSeparate) {
  expect_finding("race", "byte offset 0", launch<write_bytes>);
}

__global__ void trade_in_wave(int* data, bool bug) {
  HIP_DYNAMIC_SHARED(int, tile)
  tile[threadIdx.x] = 1;
  __syncwarp();
  data[threadIdx.x] = tile[threadIdx.x ^ (bug ? warpSize : 1)];
}

TEST(Race, AWaveBarrierOrdersOnlyItsWave) {
  expect_finding("race", "dynamic shared", launch<trade_in_wave>);
}

__global__ void trade_in_part_of_wave(int* data, bool bug) {
  __shared__ int tile[block];
  tile[threadIdx.x] = 1;
  if (threadIdx.x < 8) {
    __syncwarp();
    data[threadIdx.x] = tile[threadIdx.x ^ (bug ? 8 : 1)];
  }
  __syncthreads();
}

TEST(Race, AWaveBarrierOrdersOnlyItsLanes) {
  expect_finding("race", "tile", launch<trade_in_part_of_wave>);
}

__global__ void trade_by_volatile(int* data, bool bug) {
  __shared__ volatile int tile[block];
  tile[threadIdx.x] = 1;
  if (!bug) __threadfence_block();
  __shfl_xor(0, 1);
  __threadfence_block();
  data[threadIdx.x] = tile[threadIdx.x ^ 1];
}

TEST(Race, NeitherVolatileNorAShuffleOrdersWithoutAFence) {
  expect_finding("race", "tile.*__builtin_amdgcn_wave_barrier", launch<trade_by_volatile>);
}

__global__ void overwrite_after_a_wave_barrier(int* data, bool bug) {
  const int seen = threadIdx.x == 0 || threadIdx.x >= block - 2 ? data[0] : 0;
  bug ? __syncwarp() : __syncthreads();
  if (threadIdx.x == block - 1) data[0] = seen + 1;
}

TEST(Race, AReaderInAnotherWave) {
  expect_finding("race", R"(read at .* thread \(0, 0, 0\))",
                 launch<overwrite_after_a_wave_barrier>);
}

__global__ void blur(int* data, bool bug) {
  const unsigned i = blockIdx.x * (block / 2) + threadIdx.x;
  if (threadIdx.x < block / 2 - 1) data[i + (bug ? 0 : block)] = data[i] + data[i + 1];
}

TEST(Race, AStencilInPlaceNeedsASecondBuffer) {
  expect_finding("race", "second buffer", launch<blur, 2>);
}

__global__ void share_scratch(int* data, bool bug) {
  int* const scratch = data + (bug ? 0 : threadIdx.x * 3);
  scratch[0] = data[3 * block];
  scratch[1] = data[3 * block + 1];
  scratch[2] = data[3 * block + 2];
}

TEST(Race, OneScratchBufferForAllIsOneReport) {
  expect_finding("race", "also at [^ ]*_test.cpp:[0-9]+, ", [](bool bug) {
    hipLaunchKernelGGL(share_scratch, 1, block, 0, nullptr, Buffer(std::size_t{4} * block).get(),
                       bug);
  });
}

__global__ void set_flag_together(int* data, bool bug) {
  if (bug) data[0] = 1;  // hipcheck: ignore unwritten
  data[1] = 1;           // hipcheck: ignore bounds, race
}

TEST(Race, ACommentSilencesItsOwnKindsOnItsOwnLine) {
  expect_finding("race", "byte offset 0", launch<set_flag_together>);
}

__global__ void count_in_shared(int* data, bool bug) {
  __shared__ int count;
  if (threadIdx.x == 0) atomicExch(&count, 0);
  __syncthreads();
  atomicAdd(&count, 1);
  if (!bug) __syncthreads();
  if (threadIdx.x == block - 1) data[0] = count;
}

TEST(Race, PlainReadOfAnAtomicCounter) {
  expect_finding("race", "count_in_shared\n  atomic write at [^ ]*races_test",
                 launch<count_in_shared>);
}

__global__ void add_by_swapping(int* data, bool /*bug*/) {
  int seen = *data;
  for (int guess = ~seen; guess != seen;) {
    guess = seen;
    seen = atomicCAS(data, guess, guess + 1);
  }
}

TEST(Race, NotTheFirstGuessOfASwapLoop) { expect_clean(launch<add_by_swapping, 3>); }

__global__ void look_before_the_maximum(int* data, bool bug) {
  const int own = block - static_cast<int>(threadIdx.x);
  if (*data < own) bug ? atomicAdd(data, own) : atomicMax(data, own);
}

TEST(Race, ALookIsHarmlessBeforeAMaximumButNotBeforeASum) {
  expect_finding("race", "atomic write", launch<look_before_the_maximum>);
}

template <unsigned resetter>
__global__ void reset_tickets(int* data, bool bug) {
  __shared__ int ticket;
  __threadfence();
  if (threadIdx.x == 0) ticket = atomicAdd(data, 1);
  __syncthreads();
  if (threadIdx.x == resetter && ticket == (bug ? 1 : 3)) *data = 0;
}

TEST(Race, OnlyTheLastTicketMayResetItsCounter) {
  expect_finding("race", "two blocks", launch<reset_tickets<0>, 4>);
  expect_finding("race", "two blocks", launch<reset_tickets<70>, 4>);
}

__global__ void scan_in_place(int* data, bool bug) {
  for (unsigned step = 1; step < block; step *= 2) {
    const int left = threadIdx.x >= step ? data[threadIdx.x - step] : 0;
    if (!bug) __syncthreads();
    data[threadIdx.x] += left;
    __syncthreads();
  }
}

TEST(Race, AScanWithOneBarrierARound) {
  expect_finding("race", "of a block", launch<scan_in_place>);
}

}  // namespace
}  // namespace hipladder::test
