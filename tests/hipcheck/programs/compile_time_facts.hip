// Bugs that only show because the compiler tells the checker of a bound, a variable or a barrier.
#include <hip/hip_runtime.h>

#define BARRIER_EITHER_WAY(condition) \
  if (condition) {                    \
    __syncthreads();                  \
  } else {                            \
    __syncthreads();                  \
  }

__device__ int left[2], middle[2], right[2], *unused, second;
__constant__ int table[2];

__global__ void __launch_bounds__(32 * 2, 1) split(){BARRIER_EITHER_WAY(threadIdx.x < 4)}

__global__ void overrun() {
  middle[threadIdx.x] = 1;
}

__global__ void divide(int by) { second = 7 / by; }

int main() {
  split<<<1, 65>>>();
  overrun<<<1, 3>>>();
  const int three[3] = {};
  hipMemcpyToSymbol(table, three, sizeof three);
  divide<<<1, 1>>>(second);
}
