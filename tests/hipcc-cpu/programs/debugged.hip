// The test names a line of this file by its comment.
#include <hip/hip_runtime.h>

__global__ void reverse(int* results, int offset) {
  __shared__ int squares[80];
  const int own = threadIdx.y * blockDim.x + threadIdx.x;
  const int before_barrier = own + offset;
  squares[own] = own * own;
  __syncthreads();
  const int mirrored = squares[79 - own];
  results[blockIdx.x * 80 + own] = mirrored + before_barrier;  // Stop here.
}

int main() {
  int* results = nullptr;
  if (hipMalloc(&results, 2 * 80 * sizeof *results) != hipSuccess) return 1;
  reverse<<<2, dim3(40, 2)>>>(results, 1000);
  return hipDeviceSynchronize() != hipSuccess;
}
