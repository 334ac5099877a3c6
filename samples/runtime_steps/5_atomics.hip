// Two ways for blocks to work together: an atomic of our own, and data that a counter announces.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

constexpr unsigned blocks = 8, threads = 64;

// All of it starts as zero.
struct Results {
  unsigned divisor;
  float block_sums[blocks];
  unsigned finished_blocks;
  float sum;
};

// The greatest common divisor. That of 0 and b is b.
__device__ unsigned gcd(unsigned a, unsigned b) {
  while (b != 0) {
    const unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// *address = gcd(*address, number), as one step.
__device__ void atomic_gcd(unsigned* address, unsigned number) {
  unsigned expected = 0;  // A guess. If it is wrong, atomicCAS tells us the right value.
  while (true) {
    const unsigned found = atomicCAS(address, expected, gcd(expected, number));
    if (found == expected) return;
    expected = found;
  }
}

// The greatest common divisor of 84, 126, 168 and so on, with a number for each thread.
__global__ void find_divisor(Results* results) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  atomic_gcd(&results->divisor, 42 * (i + 2));
}

__device__ float sum_in_order(const float* terms, unsigned count) {
  float sum = 0;
  for (unsigned i = 0; i < count; ++i) sum += terms[i];
  return sum;
}

// 1 + 1/2 + 1/3 and so on, with a term for each thread.
__global__ void sum_series(Results* results) {
  __shared__ float terms[threads];
  terms[threadIdx.x] = 1.0F / static_cast<float>(blockIdx.x * threads + threadIdx.x + 1);
  __syncthreads();
  if (threadIdx.x != 0) return;

  results->block_sums[blockIdx.x] = sum_in_order(terms, threads);
  __threadfence();  // Release: publish this block's sum before announcing it.
  const unsigned earlier = atomicAdd(&results->finished_blocks, 1U);
  if (earlier != blocks - 1) return;

  __threadfence();  // Acquire: see all the sums that were announced.
  results->sum = sum_in_order(results->block_sums, blocks);
}

int main() {
  Results* device_results = nullptr;
  HIP_CHECK(hipMalloc(&device_results, sizeof(Results)));
  HIP_CHECK(hipMemset(device_results, 0, sizeof(Results)));
  find_divisor<<<blocks, threads>>>(device_results);
  HIP_CHECK(hipGetLastError());
  sum_series<<<blocks, threads>>>(device_results);
  HIP_CHECK(hipGetLastError());

  Results results{};
  HIP_CHECK(hipMemcpy(&results, device_results, sizeof(Results), hipMemcpyDeviceToHost));
  HIP_CHECK(hipFree(device_results));

  double series = 0;
  for (unsigned i = 1; i <= blocks * threads; ++i) series += 1.0 / i;
  const bool passed = results.divisor == 42 && std::abs(results.sum - series) < 1e-4;
  std::printf("divisor %u, sum %.4f\n", results.divisor, results.sum);
  std::puts(passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
