// Asks each device what it is, and has a kernel confirm one of the answers.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

void describe(int device, const hipDeviceProp_t& properties) {
  std::printf("device %d: %s\n", device, properties.name);
  std::printf("  architecture: %s\n", properties.gcnArchName);
  std::printf("  compute units: %d\n", properties.multiProcessorCount);
  std::printf("  global memory: %zu MiB\n", properties.totalGlobalMem >> 20);
  std::printf("  lanes in a wave: %d\n", properties.warpSize);
  std::printf("  a block's limits: %d threads, %zu KiB of shared memory\n",
              properties.maxThreadsPerBlock, properties.sharedMemPerBlock >> 10);
}

// Each lane of a wave votes yes, and the first counts the votes.
__global__ void count_lanes(int* lanes) {
  const int votes = __popcll(__ballot(1));
  if (threadIdx.x == 0) *lanes = votes;
}

int lanes_on(int device) {
  int* device_lanes = nullptr;
  HIP_CHECK(hipSetDevice(device));
  HIP_CHECK(hipMalloc(&device_lanes, sizeof(int)));
  count_lanes<<<1, 256>>>(device_lanes);
  HIP_CHECK(hipGetLastError());

  int lanes = 0;
  HIP_CHECK(hipMemcpy(&lanes, device_lanes, sizeof(int), hipMemcpyDeviceToHost));
  HIP_CHECK(hipFree(device_lanes));
  return lanes;
}

int main() {
  int devices = 0;
  HIP_CHECK(hipGetDeviceCount(&devices));  // With no device, this call fails.

  bool passed = true;
  for (int device = 0; device < devices; ++device) {
    hipDeviceProp_t properties{};
    HIP_CHECK(hipGetDeviceProperties(&properties, device));
    describe(device, properties);
    if (lanes_on(device) != properties.warpSize) passed = false;
  }
  std::puts(passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
