// Kernels that the tests of the HSA samples run. The first two are passes for --code-object.
#include "kernels/grid.hpp"

static __device__ void compare(unsigned* keys, unsigned stage, unsigned pass, bool increasing) {
  const std::size_t item = hipladder::global_index();
  const std::size_t distance = std::size_t{1} << (stage - pass);
  const std::size_t left = 2 * item - item % distance;
  const unsigned a = keys[left], b = keys[left + distance];
  const bool rises = increasing != ((item >> stage) % 2 == 1);
  keys[left] = rises ? min(a, b) : max(a, b);
  keys[left + distance] = rises ? max(a, b) : min(a, b);
}

extern "C" __global__ void __launch_bounds__(64)
    right(unsigned* keys, size_t, unsigned stage, unsigned pass, bool increasing) {
  compare(keys, stage, pass, increasing);
}

extern "C" __global__ void skips_a_pass(unsigned* keys, size_t, unsigned stage, unsigned pass,
                                        bool increasing) {
  if (pass != 7) compare(keys, stage, pass, increasing);
}

/// Copies out its own dispatch packet, of 16 words, by way of shared memory.
extern "C" __global__ void show_packet(unsigned* words) {
  __shared__ unsigned staged[16];
  const auto* packet = (const unsigned*)__builtin_amdgcn_dispatch_ptr();
  if (threadIdx.x < 16) staged[threadIdx.x] = packet[threadIdx.x];
  __syncthreads();
  if (blockIdx.x == 0 && threadIdx.x < 16) words[15 - threadIdx.x] = staged[15 - threadIdx.x];
}

extern "C" __global__ void add_one(unsigned* count) { ++*count; }
