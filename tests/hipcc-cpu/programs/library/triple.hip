#include <hip/hip_runtime.h>

__device__ int triple(int x) { return 3 * x; }

__global__ void print_triple(int x) { printf("%d\n", triple(x)); }

bool show_triple(int x) {
  print_triple<<<1, 1>>>(x);
  return hipDeviceSynchronize() == hipSuccess;
}
