// What the kernels of random_kernels_test.cpp call, and the program that runs them.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <initializer_list>

struct Word {
  unsigned word;
};

__shared__ Word plain0[BLOCK_THREADS];
__shared__ Word plain1[BLOCK_THREADS];
__shared__ volatile unsigned signals[BLOCK_THREADS];

__device__ inline unsigned mix(unsigned x, unsigned value) {
  return (x ^ x >> 15 ^ value) * 0x9e3779b1 + 1;
}

__device__ inline unsigned fold(unsigned long long votes) {
  return mix(static_cast<unsigned>(votes), static_cast<unsigned>(votes >> 32) * 3);
}

/// A jump out of its scope takes a detour through the destructor.
struct Guard {
  unsigned& x;
  unsigned value;
  __device__ ~Guard() { x = mix(x, value); }
};

__device__ inline unsigned start() {
  const unsigned x = mix(mix(blockIdx.x, threadIdx.x), 0);
  signals[threadIdx.x] = x;
  plain0[threadIdx.x].word = x;
  plain1[threadIdx.x].word = x;
  return x;
}

__device__ inline void finish(unsigned* answers, unsigned x) {
  answers[blockIdx.x * BLOCK_THREADS + threadIdx.x] = x;
}

/// Prints a line of answers for each kernel, on the first device and then on the second.
inline int run_all(std::initializer_list<void (*)(unsigned*)> kernels) {
  constexpr unsigned threads = BLOCKS * BLOCK_THREADS;
  for (const auto kernel : kernels) {
    for (const int device : {0, 1}) {
      unsigned* answers = nullptr;
      if (hipSetDevice(device) != hipSuccess) return 1;
      if (hipMallocManaged(&answers, threads * sizeof *answers) != hipSuccess) return 1;
      kernel<<<BLOCKS, BLOCK_THREADS>>>(answers);
      if (hipDeviceSynchronize() != hipSuccess) return 1;
      for (unsigned i = 0; i < threads; ++i) std::printf("%u ", answers[i]);
      std::puts("");
      if (hipFree(answers) != hipSuccess) return 1;
    }
  }
  return 0;
}
