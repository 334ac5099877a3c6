// Needs the wave's size as a constant, as ROCm gave it until version 7.
#include <hip/hip_runtime.h>

__managed__ int lanes;

__global__ void count_lanes() {
  __shared__ int all[warpSize];
  lanes = sizeof all / sizeof all[0];
}

int main() {
  count_lanes<<<1, 1>>>();
  hipDeviceSynchronize();
  printf("%d lanes\n", lanes);
}
