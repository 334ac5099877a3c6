// A function that needs temporary memory takes it from a pool, and never makes the host wait.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

__global__ void copy_backwards(const int* from, int* to, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) to[i] = from[length - 1 - i];
}

// Queues the work to reverse an array in global memory, and returns at once.
void reverse_async(int* numbers, int length, hipStream_t stream) {
  const size_t bytes = length * sizeof(int);
  void* scratch = nullptr;
  HIP_CHECK(hipMallocAsync(&scratch, bytes, stream));
  HIP_CHECK(hipMemcpyAsync(scratch, numbers, bytes, hipMemcpyDeviceToDevice, stream));
  const int blocks = (length + 255) / 256;
  copy_backwards<<<blocks, 256, 0, stream>>>(static_cast<int*>(scratch), numbers, length);
  HIP_CHECK(hipGetLastError());
  HIP_CHECK(hipFreeAsync(scratch, stream));
}

int main() {
  // Let the pool keep up to 64 MiB for later calls.
  hipMemPool_t pool = nullptr;
  std::uint64_t threshold = 64 << 20;
  HIP_CHECK(hipDeviceGetDefaultMemPool(&pool, 0));
  HIP_CHECK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));

  const int length = 1000;
  const size_t bytes = length * sizeof(int);
  std::vector<int> numbers(length), found(length);
  std::iota(numbers.begin(), numbers.end(), 0);
  int* device_numbers = nullptr;
  hipStream_t stream = nullptr;
  HIP_CHECK(hipMalloc(&device_numbers, bytes));
  HIP_CHECK(hipStreamCreate(&stream));

  // Three reversals rotate the array: its first 300 numbers move to the end.
  const int shift = 300;
  HIP_CHECK(hipMemcpyAsync(device_numbers, numbers.data(), bytes, hipMemcpyHostToDevice, stream));
  reverse_async(device_numbers, shift, stream);
  reverse_async(device_numbers + shift, length - shift, stream);
  reverse_async(device_numbers, length, stream);
  HIP_CHECK(hipMemcpyAsync(found.data(), device_numbers, bytes, hipMemcpyDeviceToHost, stream));
  HIP_CHECK(hipStreamSynchronize(stream));

  HIP_CHECK(hipStreamDestroy(stream));
  HIP_CHECK(hipFree(device_numbers));

  std::rotate(numbers.begin(), numbers.begin() + shift, numbers.end());
  const bool passed = found == numbers;
  std::printf("from %d to %d\n%s\n", found.front(), found.back(), passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
