// The kernel language on the CPU runtime, at both wave sizes.
#include <gmock/gmock.h>

#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include "tests/platforms/cpu_test_support.hpp"

namespace hipladder {
namespace {

using testing::Each;
using testing::ElementsAre;

class Kernel : public testing::TestWithParam<unsigned> {
 protected:
  void SetUp() override { ASSERT_EQ(hipSetDevice(lanes == 64 ? 0 : 1), hipSuccess); }
  void TearDown() override {
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    hipSetDevice(0);
  }

  const unsigned lanes = GetParam();
};

INSTANTIATE_TEST_SUITE_P(WaveSize, Kernel, testing::Values(64U, 32U),
                         testing::PrintToStringParamName());

TEST_P(Kernel, SeesItsDevicesWaveSize) {
  EXPECT_THAT(results_of(9, 3, [] { return warpSize; }), Each(lanes));
}

TEST_P(Kernel, RunsEachThreadOfA3DGridOnce) {
  for (const bool with_barrier : {false, true}) {
    const DeviceArray<unsigned> visits(7 * 9 * 11 * 5 * 6 * 3);
    run({7, 9, 11}, {5, 6, 3}, [=, visits = visits.data()] {
      if (with_barrier && threadIdx.z > 0) __syncthreads();
      const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
      const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
      visits[block * blockDim.x * blockDim.y * blockDim.z + thread] += gridDim.z;
    });
    EXPECT_THAT(visits.read(), Each(11));
  }
}

TEST_P(Kernel, BarriersOrderEachBlocksOwnSharedMemory) {
  for (const unsigned threads : {1U, 2U, 65U, 1024U}) {
    const auto rotate_five_times = [] {
      __shared__ unsigned ring[1024];
      unsigned value = blockIdx.x * blockDim.x + threadIdx.x;
      for (int step = 0; step < 5; ++step) {
        ring[threadIdx.x] = value;
        __syncthreads();
        value = ring[(threadIdx.x + 1) % blockDim.x];
        __syncthreads();
      }
      return value;
    };
    EXPECT_EQ(results_of(20, threads, rotate_five_times),
              tabulate<unsigned>(20 * threads, [=](unsigned i) {
                return i / threads * threads + (i + 5) % threads;
              }));
  }
}

TEST_P(Kernel, HasAllOfDynamicSharedMemoryAligned) {
  const auto sum_mirror_threads_words = [] {
    HIP_DYNAMIC_SHARED(unsigned, words)
    for (unsigned i = 0; i < 64; ++i) words[i * 256 + threadIdx.x] = blockIdx.x + threadIdx.x;
    __syncthreads();
    unsigned sum = reinterpret_cast<std::uintptr_t>(words) % 16;
    for (unsigned i = 0; i < 64; ++i) sum += words[i * 256 + 255 - threadIdx.x];
    return sum;
  };
  EXPECT_EQ(results_of(8, 256, sum_mirror_threads_words, 65536),
            tabulate<unsigned>(8 * 256, [](unsigned i) { return 64 * (i / 256 + 255 - i % 256); }));
}

TEST_P(Kernel, BarriersCountVotes) {
  const auto vote = [] {
    return array_of(__syncthreads_count(threadIdx.x % 3 == 0 ? 7 : 0), __syncthreads_and(1),
                    __syncthreads_and(threadIdx.x != 70), __syncthreads_or(threadIdx.x == 70),
                    __syncthreads_or(0));
  };
  EXPECT_THAT(results_of(3, 100, vote), Each(std::array{34, 1, 0, 1, 0}));
}

TEST_P(Kernel, BarriersDoNotWaitForThreadsThatReturned) {
  const auto count_survivors = [] {
    if (threadIdx.x < 70 || threadIdx.x >= 190) return 0;
    const int at_first = __syncthreads_count(1);
    return threadIdx.x % 2 == 1 ? at_first : __syncthreads_count(1);
  };
  EXPECT_EQ(results_of(1, 200, count_survivors), tabulate<int>(200, [](unsigned i) {
              return i < 70 || i >= 190 ? 0 : 60 + 60 * (i % 2);
            }));
}

TEST_P(Kernel, ShufflesKeepToGroupsOfTheGivenWidth) {
  for (unsigned width = 1; width <= lanes; width *= 2) {
    for (const unsigned n : {0U, 1U, 5U, 16U, 37U}) {
      const auto shuffle = [w = static_cast<int>(width), n] {
        const unsigned self = threadIdx.x;
        return array_of(__shfl(self, static_cast<int>(n), w), __shfl_up(self, n, w),
                        __shfl_down(self, n, w), __shfl_xor(self, static_cast<int>(n), w));
      };
      const auto expected = [=](unsigned i) {
        const unsigned group = i / width * width;
        const bool partner_readable = n < lanes && (i ^ n) < group + width;
        return array_of(group + n % width, i >= group + n ? i - n : i,
                        i + n < group + width ? i + n : i, partner_readable ? i ^ n : i);
      };
      EXPECT_EQ(results_of(1, 192, shuffle), (tabulate<std::array<unsigned, 4>>(192, expected)))
          << "width " << width << ", operand " << n;
    }
  }
}

TEST_P(Kernel, ShufflesCarry64BitsAndDefaultToTheWholeWave) {
  const auto mirror = [] { return __shfl_xor(-0.1 * threadIdx.x, warpSize - 1); };
  EXPECT_EQ(results_of(1, 128, mirror),
            tabulate<double>(128, [&](unsigned i) { return -0.1 * (i ^ (lanes - 1)); }));
}

TEST_P(Kernel, WavesAreCutFromTheFlattenedBlock) {
  const DeviceArray<unsigned> leaders(120);
  run(1, {5, 6, 4}, [leaders = leaders.data()] {
    const unsigned rank = threadIdx.x + 5 * threadIdx.y + 30 * threadIdx.z;
    leaders[rank] = __shfl(rank, 0) * 100 + __lane_id();
  });
  EXPECT_EQ(leaders.read(), tabulate<unsigned>(120, [&](unsigned i) {
              return i / lanes * lanes * 100 + i % lanes;
            }));
}

TEST_P(Kernel, VotesCoverOneWaveAlsoAPartialOne) {
  const auto ballots =
      results_of(1, lanes + 5, [] { return __ballot(threadIdx.x % 2 == 1 ? 2 : 0); });
  EXPECT_EQ(ballots.front(), 0xaaaaaaaaaaaaaaaa >> (64 - lanes));
  EXPECT_EQ(ballots.back(), 0b01010);

  const auto votes = results_of(
      1, lanes + 5, [] { return array_of(__any(threadIdx.x == 3), __all(threadIdx.x != 3)); });
  EXPECT_THAT(votes.front(), ElementsAre(1, 0));
  EXPECT_THAT(votes.back(), ElementsAre(0, 1));
}

TEST_P(Kernel, WaveOperationsDoNotWaitForLanesThatReturned) {
  const auto ballots = results_of(1, lanes, [] {
    if (threadIdx.x < 2) return 0ULL;
    const auto at_first = __ballot(1);
    if (threadIdx.x >= 6) return at_first;
    __syncwarp();
    return __ballot(1);
  });
  EXPECT_EQ(ballots[3], 0b111100);
  EXPECT_EQ(ballots.back(), (~0ULL >> (64 - lanes)) - 0b11);
}

TEST_P(Kernel, WaveOperationsDoNotWaitForOtherWaves) {
  const auto wave_n_rotates_n_times = [] {
    __shared__ unsigned ring[256];
    const unsigned wave = threadIdx.x / warpSize;
    unsigned value = __lane_id();
    for (unsigned step = 0; step < wave; ++step) {
      ring[threadIdx.x] = value;
      __syncwarp();
      value = ring[wave * warpSize + (__lane_id() + 1) % warpSize];
      __syncwarp();
    }
    __syncthreads();
    return value;
  };
  EXPECT_EQ(results_of(1, 256, wave_n_rotates_n_times),
            tabulate<unsigned>(256, [&](unsigned i) { return (i + i / lanes) % lanes; }));
}

TEST_P(Kernel, AFailureIsReportedOnceAndTheDeviceRecovers) {
  testing::internal::CaptureStderr();
  const hipError_t error = run(40, 128, [] {
    if (blockIdx.x == 7 && threadIdx.x == 100) (void)__builtin_amdgcn_ds_swizzle(0, 0xc000);
    __syncthreads();
  });
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr("kernel call, block (7, 0, 0)"));
  EXPECT_EQ(error, hipErrorNotSupported);
  EXPECT_EQ(hipGetLastError(), hipErrorNotSupported);
  EXPECT_THAT(results_of(40, 128, [] { return __syncthreads_count(__any(1)); }), Each(128));
}

template <typename T>
void expect_atomic_arithmetic() {
  const auto each_returns_the_old_value = [] {
    T cell = 10;
    return array_of(atomicAdd(&cell, 5), atomicSub(&cell, 3), atomicMin(&cell, 20),
                    atomicMin(&cell, 4), atomicMax(&cell, 2), atomicMax(&cell, 6),
                    atomicExch(&cell, 8), atomicCAS(&cell, 7, 1), atomicCAS(&cell, 8, 9), cell);
  };
  EXPECT_EQ(results_of(1, 1, each_returns_the_old_value)[0],
            (std::array<T, 10>{10, 15, 12, 12, 4, 4, 6, 8, 8, 9}));

  const DeviceArray<T> total(1);
  run(2000, 100, [total = total.data()] { atomicAdd(total, 1); });
  EXPECT_EQ(total.read()[0], 200'000);
}

TEST_P(Kernel, AtomicArithmeticLosesNoUpdate) {
  expect_atomic_arithmetic<int>();
  expect_atomic_arithmetic<unsigned>();
  expect_atomic_arithmetic<unsigned long long>();
  expect_atomic_arithmetic<float>();
  expect_atomic_arithmetic<double>();
}

TEST_P(Kernel, AtomicBitOperationsAndWrappingCounters) {
  const auto history = [] {
    unsigned cell = 0b1100;
    return array_of(atomicAnd(&cell, 0b0110), atomicOr(&cell, 0b0101), atomicXor(&cell, 0b0111),
                    atomicInc(&cell, 3), atomicInc(&cell, 3), atomicDec(&cell, 9),
                    atomicDec(&cell, 9), atomicDec(&cell, 5), cell);
  };
  EXPECT_EQ(results_of(1, 1, history)[0], (std::array<unsigned, 9>{12, 4, 5, 2, 3, 0, 9, 8, 5}));
}

TEST_P(Kernel, ASpinYieldsToLaterThreads) {
  const DeviceArray<unsigned> finished(1);
  const auto go_in_reverse = [finished = finished.data()] {
    while (atomicAdd(finished, 0) != blockDim.x - 1 - threadIdx.x) continue;
    return atomicAdd(finished, 1);
  };
  EXPECT_EQ(results_of(1, 100, go_in_reverse),
            tabulate<unsigned>(100, [](unsigned i) { return 99 - i; }));
}

TEST_P(Kernel, AWaveThatSpinsTogetherYieldsToLaterWaves) {
  const DeviceArray<int> flag(1);
  const auto wait_for_last_wave = [flag = flag.data()] {
    if (threadIdx.x == blockDim.x - 1) atomicExch(flag, 5);
    while (__any(atomicAdd(flag, 0) == 0)) continue;
    return *flag;
  };
  EXPECT_THAT(results_of(1, 256, wait_for_last_wave), Each(5));
}

TEST_P(Kernel, ASpinLockExcludesAllOtherThreads) {
  const DeviceArray<int> lock_and_count(2);
  run(16, 70, [lock = lock_and_count.data(), count = lock_and_count.data() + 1] {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    const int seen = *count;
    for (int i = 0; i < 40; ++i) __threadfence();  // Long enough to lose the turn.
    *count = seen + 1;
    atomicExch(lock, 0);
  });
  EXPECT_THAT(lock_and_count.read(), ElementsAre(0, 16 * 70));
}

TEST_P(Kernel, ThreadsHaveRoomForLocalsAndPrintf) {
  const auto sum_locals = [] {
    volatile unsigned locals[16384];
    for (auto& local : locals) local = threadIdx.x;
    if (threadIdx.x == 129) printf("%.3f\n", 0.5 * threadIdx.x);
    __syncthreads();
    double sum = 0.5 * threadIdx.x;
    for (const auto& local : locals) sum += local;
    return sum;
  };
  testing::internal::CaptureStdout();
  EXPECT_EQ(results_of(1, 130, sum_locals),
            tabulate<double>(130, [](unsigned i) { return 16384.5 * i; }));
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "64.500\n");
}

__device__ unsigned recurse(unsigned depth) {
  volatile unsigned room[1024];
  room[0] = depth;
  return depth == UINT_MAX ? 0 : recurse(depth + 1) + room[0];
}

TEST(Scheduling, AStackOverflowFaults) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_DEATH(results_of(1, 8, [] { return __syncwarp(), recurse(0); }), "");
}

TEST(Scheduling, AKernelThatNeverWaitsRunsOnOneStack) {
  const auto frames = results_of(1, 300, [] {
    volatile int local = 0;
    const volatile auto address = reinterpret_cast<std::uintptr_t>(&local);
    return std::uintptr_t{address};
  });
  EXPECT_THAT(frames, Each(frames[0]));
}

TEST(Scheduling, BlocksThatRunSideBySideKeepTheirOwnSharedMemory) {
  in_new_process({{"HIPLADDER_CPU_THREADS", "5"}}, [] {
    const auto is_own = [] {
      __shared__ unsigned owner;
      if (threadIdx.x == 0) owner = blockIdx.x;
      __syncthreads();
      for (int poll = 0; poll < 200; ++poll) atomicAdd(&owner, 0);  // So that it loses its turn.
      return static_cast<int>(owner == blockIdx.x);
    };
    EXPECT_THAT(results_of(500, 64, is_own), Each(1));
  });
}

TEST(Scheduling, ABlockMayWaitForTheOneBefore) {
  for (const char* workers : {"1", "7"}) {
    in_new_process({{"HIPLADDER_CPU_THREADS", workers}}, [] {
      const DeviceArray<unsigned> finished(1);
      run({10, 5, 2}, 1, [finished = finished.data()] {
        const unsigned rank = blockIdx.x + 10 * blockIdx.y + 50 * blockIdx.z;
        while (atomicCAS(finished, rank, rank + 1) != rank) continue;
      });
      EXPECT_EQ(finished.read()[0], 100);
    });
  }
}

/// Returns once every block of the grid has called it.
__device__ void meet_all_blocks(unsigned* arrived) {
  if (threadIdx.x == 0) atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) __threadfence();
}

TEST(Scheduling, ABlockPerMultiprocessorRunsAtOnce) {
  in_new_process({{"HIPLADDER_CPU_THREADS", "40"}}, [] {
    int multiprocessors = 0;
    hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, 0);
    EXPECT_EQ(multiprocessors, 40);
    const DeviceArray<unsigned> arrived(1);
    EXPECT_EQ(run(40, 1024, [arrived = arrived.data()] { meet_all_blocks(arrived); }), hipSuccess);
  });
}

TEST(Scheduling, BlocksThatPollMakeRoomForLaterOnes) {
  in_new_process({{"HIPLADDER_CPU_THREADS", "1"}}, [] {
    const DeviceArray<unsigned> arrived(1);
    EXPECT_EQ(run(4, 64, [arrived = arrived.data()] { meet_all_blocks(arrived); }), hipSuccess);
  });
}

TEST(Scheduling, WaitingForABlockThatCannotStartTimesOut) {
  const auto too_many_blocks = [] {
    const DeviceArray<unsigned> arrived(1);
    EXPECT_EQ(run(1000, 64, [arrived = arrived.data()] { meet_all_blocks(arrived); }),
              hipErrorLaunchTimeOut);
  };
  in_new_process({{"HIPLADDER_CPU_THREADS", "3"}, {"HIPLADDER_CPU_SPIN_TIMEOUT_MS", "50"}},
                 too_many_blocks, "only polls memory");
}

TEST(Scheduling, WaitingForASlowBlockDoesNotTimeOut) {
  in_new_process({{"HIPLADDER_CPU_THREADS", "3"}, {"HIPLADDER_CPU_SPIN_TIMEOUT_MS", "5"}}, [] {
    const DeviceArray<int> done(1);
    const auto wait_for_block_0 = [done = done.data()] {
      if (blockIdx.x == 0) {
        for (const long long start = clock64(); clock64() - start < 100'000'000;) continue;
        atomicExch(done, 1);
      }
      while (atomicAdd(done, 0) == 0) continue;
    };
    EXPECT_EQ(run(3, 1, wait_for_block_0), hipSuccess);
  });
}

}  // namespace
}  // namespace hipladder
