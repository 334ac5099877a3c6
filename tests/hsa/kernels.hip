#include <hip/hip_runtime.h>

extern "C" {

__device__ unsigned counter = 7;

/// It needs no hidden argument.
__global__ void add(unsigned* numbers, unsigned amount) { numbers[threadIdx.x] += amount; }

__global__ void count() { ++counter; }

/// Each thread writes its block's sizes, in a grid that is 16 threads wide.
__global__ void write_sizes(unsigned* sizes) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  sizes[16 * y + x] = 1000 * gridDim.x + 100 * gridDim.y + 10 * blockDim.x + blockDim.y;
}

__global__ void mark_threads(unsigned* marks) { marks[blockIdx.x * 64 + threadIdx.x] = 1; }

__global__ void reverse(unsigned* numbers) {
  __shared__ unsigned fixed[64];
  extern __shared__ unsigned dynamic[];
  fixed[threadIdx.x] = numbers[threadIdx.x];
  dynamic[threadIdx.x] = 100 * numbers[threadIdx.x];
  __syncthreads();
  numbers[threadIdx.x] = fixed[63 - threadIdx.x] + dynamic[threadIdx.x ^ 1];
}

__global__ void mixed(char small, double wide, short middle, double* sum) {
  *sum = small + wide + middle;
}

__global__ void give_up() { __builtin_trap(); }

__global__ void race(unsigned* numbers) {
  numbers[0] = threadIdx.x;  // kernel_race
}
}
