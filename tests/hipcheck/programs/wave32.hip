// Echoes its argument and its input, and passes only with 32-lane waves.
#include <hip/hip_runtime.h>

__managed__ int sum;

__global__ void count_lanes() {
  int count = 1;
  for (int step = 16; step > 0; step /= 2) count += __shfl_xor(count, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(&sum, count);
}

int main(int argc, char** argv) {
  char line[32] = "";
  if (argc < 2 || fgets(line, sizeof line, stdin) == nullptr) return 3;
  printf("[%s] %s", argv[1], line);
  count_lanes<<<1, 64>>>();
  return sum == 64 ? 0 : 1;
}
