// Runs one kernel on each kind of memory that both the host and the device can reach.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

constexpr int length = 1000;

__global__ void square(int* numbers) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) numbers[i] *= numbers[i];
}

// The host and the kernel use the same pointer, and there is no hipMemcpy.
bool square_in_place(const char* kind, int* numbers) {
  for (int i = 0; i < length; ++i) numbers[i] = i;

  square<<<(length + 255) / 256, 256>>>(numbers);
  HIP_CHECK(hipGetLastError());
  HIP_CHECK(hipDeviceSynchronize());

  int right = 0;
  for (int i = 0; i < length; ++i) right += numbers[i] == i * i ? 1 : 0;
  std::printf("%s memory: %d of %d squares are right\n", kind, right, length);
  return right == length;
}

int main() {
  int* pinned = nullptr;
  HIP_CHECK(hipHostMalloc(&pinned, length * sizeof(int)));
  bool passed = square_in_place("pinned", pinned);
  HIP_CHECK(hipHostFree(pinned));

  int* managed = nullptr;
  HIP_CHECK(hipMallocManaged(&managed, length * sizeof(int)));
  passed = square_in_place("managed", managed) && passed;
  HIP_CHECK(hipFree(managed));

  int reaches_pageable = 0;
  HIP_CHECK(hipDeviceGetAttribute(&reaches_pageable, hipDeviceAttributePageableMemoryAccess, 0));
  if (reaches_pageable != 0) {
    std::vector<int> pageable(length);
    passed = square_in_place("pageable", pageable.data()) && passed;
  } else {
    std::puts("pageable memory: this device cannot reach it");
  }

  std::puts(passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
