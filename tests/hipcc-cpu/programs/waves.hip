// Lanes in step, in ways that the random kernels do not try.
#include "expect.hpp"

__device__ int active_lanes() { return __popcll(__ballot(1)); }

struct Counter {
  int lanes = active_lanes();
  __device__ int operator()() const { return active_lanes(); }
  __device__ int through_a_member() const { return (*this)(); }
};

__device__ int operator-(Counter) { return active_lanes(); }

template <typename Count>
__device__ constexpr int in_a_constexpr_function(Count count) {
  return count();
}

/// The same call is made in a branch and after it, and the two must not be taken for one.
template <typename Count>
__global__ void count_twice(Count count) {
  if (threadIdx.x % 4 == 1) EXPECT(count() == warpSize / 4);
  EXPECT(count() == warpSize);
}

void count_through_each_kind_of_call() {
  count_twice<<<1, 64>>>([] __device__ { return Counter().lanes; });
  count_twice<<<1, 64>>>([] __device__ { return Counter().through_a_member(); });
  count_twice<<<1, 64>>>([] __device__ { return -Counter(); });
  count_twice<<<1, 64>>>([] __device__ { return in_a_constexpr_function(Counter()); });
  count_twice<<<1, 64>>>([] { return active_lanes(); });
}

__global__ void leave_a_loop_by_goto() {
  for (unsigned round = 0; round < 2; ++round) {
    for (unsigned i = 0; i < 4; ++i) {
      if (i == threadIdx.x % 2 + round * 2 && active_lanes() > 0) goto found;
    }
    EXPECT(false);
  found:
    EXPECT(active_lanes() == warpSize);
  }
}

/// Nothing after the `continue` goes round again, and yet it belongs to a round.
__global__ void count_after_a_continue() {
  unsigned round = 0;
  while (true) {
    if (round++ < threadIdx.x % 4) continue;
    EXPECT(active_lanes() == warpSize / 4);
    break;
  }
  EXPECT(active_lanes() == warpSize);
}

/// One statement reads a whole struct in every lane before it writes any.
__global__ void shift_vectors() {
  __shared__ float4 vectors[65];
  vectors[threadIdx.x] = make_float4(0, 0, 0, threadIdx.x);
  vectors[threadIdx.x + 1] = vectors[threadIdx.x];
  EXPECT(vectors[threadIdx.x + 1].w == threadIdx.x);
}

/// So does a copy whose length the compiler does not know.
template <bool MayOverlap>
__global__ void shift_words(unsigned bytes) {
  __shared__ unsigned words[65];
  words[threadIdx.x] = 0x01010101 * threadIdx.x;
  if (MayOverlap) __builtin_memmove(&words[threadIdx.x + 1], &words[threadIdx.x], bytes);
  if (!MayOverlap) memcpy(&words[threadIdx.x + 1], &words[threadIdx.x], bytes);
  EXPECT(words[threadIdx.x + 1] == 0x01010101 * threadIdx.x);
}

__shared__ unsigned posted[64];
__device__ unsigned read_neighbours_post() { return posted[threadIdx.x ^ 1]; }
__device__ unsigned (*reader)() = read_neighbours_post;

__global__ void read_through_a_pointer() {
  posted[threadIdx.x] = 0;
  __syncthreads();
  posted[threadIdx.x] = 100 + threadIdx.x;
  EXPECT(reader() == 100 + (threadIdx.x ^ 1));
}

/// The end of a reduction, as older programs write it. `Word` is int or volatile int.
template <typename Word>
__global__ void sum_without_barriers() {
  __shared__ Word sums[96];
  const int lane = threadIdx.x;
  sums[lane] = lane;
  if (lane < warpSize / 2) sums[warpSize + lane] = 0;
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    sums[lane] = sums[lane] + sums[lane + distance];
  EXPECT(sums[0] == warpSize * (warpSize - 1) / 2);
}

/// Each wave but the last spins until the next one has spoken.
__global__ void wait_for_a_later_wave() {
  __shared__ volatile int turn;
  const int wave = threadIdx.x / warpSize;
  if (threadIdx.x == 0) turn = blockDim.x / warpSize - 1;
  __syncthreads();
  if (threadIdx.x % warpSize == 0) {
    while (turn != wave) {
    }
    turn = wave - 1;
  }
  __syncthreads();
  EXPECT(turn == -1);
}

int main() {
  on_each_device([](int lanes) {
    count_through_each_kind_of_call();
    leave_a_loop_by_goto<<<1, 64>>>();
    count_after_a_continue<<<1, 64>>>();
    shift_vectors<<<1, lanes>>>();
    shift_words<false><<<1, lanes>>>(4);
    shift_words<true><<<1, lanes>>>(4);
    read_through_a_pointer<<<1, 64>>>();
    sum_without_barriers<int><<<1, lanes>>>();
    sum_without_barriers<volatile int><<<1, lanes>>>();
    wait_for_a_later_wave<<<2, 192>>>();
  });
}
