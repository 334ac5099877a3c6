#include <hip/hip_runtime.h>

__device__ int triple(int x);

__global__ void print_ninefold(int x) { printf("%d\n", triple(triple(x))); }

int main() {
  print_ninefold<<<1, 1>>>(5);
  return hipDeviceSynchronize() != hipSuccess;
}
