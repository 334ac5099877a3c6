// Each device has its own copy of a variable.
#include "expect.hpp"

__constant__ int step;
__device__ int counters[2] = {0, 100};
__device__ int* second_counter = &counters[1];

__global__ void count() { *second_counter += step; }

int main() {
  int next_step = 1;
  on_each_device([&](int) {
    EXPECT(hipMemcpyToSymbol(HIP_SYMBOL(step), &next_step, sizeof next_step) == hipSuccess);
    ++next_step;
  });
  on_each_device([](int) { count<<<1, 1>>>(); });
  on_each_device([](int) {
    int seen[2] = {};
    EXPECT(hipMemcpyFromSymbol(seen, HIP_SYMBOL(counters), sizeof seen) == hipSuccess);
    printf("%d with ", seen[1]);
  });
}
