#include <hip/hip_runtime.h>

extern "C" {
__device__ int base = 40;
__managed__ int launches;

__global__ void add_base(char amount, int* numbers) {
  numbers[blockIdx.x * blockDim.x + threadIdx.x] = base + amount + warpSize + int(sinf(gridDim.x));
  if (threadIdx.x + blockIdx.x == 0) ++launches;
}
}
