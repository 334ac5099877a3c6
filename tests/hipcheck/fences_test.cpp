// Order by releases, acquires and their scopes.
#include "checker_test.hpp"

namespace hipladder::test {
namespace {

enum class Omit { fence, barrier, acquire };

template <Omit omit>
__global__ void last_block_sums(int* data, bool bug) {
  __shared__ bool is_last;
  if (threadIdx.x == 1) data[1 + blockIdx.x] = 1;
  if (!bug || omit != Omit::barrier) __syncthreads();
  if (threadIdx.x == 0) {
    if (!bug || omit != Omit::fence) __threadfence();
    is_last = atomicAdd(data, 1) == static_cast<int>(gridDim.x) - 1;
    if (!bug || omit != Omit::acquire) __threadfence();
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) data[block + threadIdx.x] = data[1 + threadIdx.x];
}

TEST(Race, LastBlockWithoutFence) {
  expect_finding("race", "two blocks", launch<last_block_sums<Omit::fence>, 5>);
}
TEST(Race, LastBlockWithoutAcquire) {
  expect_finding("race", "not acquired.*__threadfence", launch<last_block_sums<Omit::acquire>, 5>);
}
TEST(Race, LastBlockWithoutBarrier) {
  expect_finding("race", "two blocks", launch<last_block_sums<Omit::barrier>, 5>);
}

__global__ void all_fence_one_signals(int* data, bool bug) {
  __shared__ int ticket;
  if (blockIdx.x == 0) data[block + threadIdx.x] = 1;
  bug ? __threadfence_block() : __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) ticket = atomicAdd(data, 1);
  __syncthreads();
  __threadfence();
  if (ticket == 1) ++data[block + threadIdx.x];
}

TEST(Race, ABlockFenceDoesNotReachOtherBlocks) {
  expect_finding("race", "two blocks", launch<all_fence_one_signals, 2>);
}

__global__ void look_back(int* data, bool bug) {
  if (threadIdx.x != 0) return;
  volatile int* const ready = data + block;
  if (blockIdx.x > 0 && !bug) {
    while (ready[blockIdx.x - 1] == 0) {
    }
  }
  __threadfence();
  int sum = 1;
  for (unsigned earlier = 0; earlier < blockIdx.x; ++earlier) sum += data[earlier];
  data[blockIdx.x] = sum;
  __threadfence();
  ready[blockIdx.x] = 1;
}

TEST(Race, LookBackWithoutWaiting) { expect_finding("race", "two blocks", launch<look_back, 6>); }

__global__ void count_under_lock(int* data, bool bug) {
  if (__lane_id() != 0) return;
  while (atomicCAS(data, 0, 1) != 0) {
  }
  __threadfence();
  if (bug) atomicExch(data, 0);
  ++data[1];
  __threadfence();
  if (!bug) atomicExch(data, 0);
}

TEST(Race, ALockReleasedTooEarly) {
  expect_finding("race", "byte offset 4", launch<count_under_lock>);
}
TEST(Race, NotALockBetweenBlocks) { expect_clean(launch<count_under_lock, 3>); }

__global__ void sum_through_volatile(int* data, bool bug) {
  volatile int* const parts = data + 1;
  bool is_last = false;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = 1;
    if (!bug) __threadfence();
    is_last = atomicAdd(data, 1) == 1;
  }
  __syncthreads();
  if (is_last) parts[0] = parts[0] + parts[1];
}

TEST(Race, VolatileAccessesNeedARelease) {
  expect_finding("race", "volatile write", launch<sum_through_volatile, 2>);
}

__global__ void read_the_other_flag(int* data, bool bug) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x < 2) data[2 + blockIdx.x] = 1;
  __threadfence();
  atomicAdd(&data[blockIdx.x < 2 ? blockIdx.x : bug ? 1 : 0], 1);
  __threadfence();
  if (blockIdx.x == 2) data[4] = data[2];
}

TEST(Race, AFlagShowsOnlyWhatItPublished) {
  expect_finding("race", "byte offset 8", launch<read_the_other_flag, 3>);
}

template <int order, int scope>
__global__ void pass_by_ordered_atomics(int* data, bool bug) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x == 0) {
    data[1] = 1;
    __hip_atomic_store(data, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
  } else if (bug ? __hip_atomic_load(data, order, scope)
                 : __hip_atomic_load(data, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)) {
    data[2] = data[1];
  }
}

TEST(Race, ALoadMustAcquire) {
  expect_finding("race", "not acquired",
                 launch<pass_by_ordered_atomics<__ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT>, 2>);
}

TEST(Race, ALoadsScopeMustCoverBothThreads) {
  expect_finding(
      "race", "two blocks",
      launch<pass_by_ordered_atomics<__ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP>, 2>);
}

__global__ void count_within_block(int* data, bool bug) {
  __hip_atomic_fetch_add(&data[bug ? 0 : blockIdx.x], 1, __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_WORKGROUP);
}

TEST(Race, ABlocksAtomicIsNoneToOtherBlocks) {
  expect_finding("race", "scope is a block", launch<count_within_block, 2>);
}

__global__ void mirror_past_a_bare_barrier(int* data, bool bug) {
  __shared__ int tile[block];
  tile[threadIdx.x] = 1;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  if (!bug) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  data[threadIdx.x] = tile[block - 1 - threadIdx.x];
}

TEST(Race, ABareBarrierOrdersOnlyByFencesOnBothSides) {
  expect_finding("race", "not acquired.*__threadfence_block", launch<mirror_past_a_bare_barrier>);
}

}  // namespace
}  // namespace hipladder::test
