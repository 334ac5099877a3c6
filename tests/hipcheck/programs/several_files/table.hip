#include <kernels.hpp>

__device__ int table[LENGTH];
__device__ int neighbour[LENGTH];

__global__ void read_table(int* data) {
  data[threadIdx.x] = table[threadIdx.x + 1] + neighbour[0];  // past the table
}

void look_up(int* data) { read_table<<<1, LENGTH>>>(data); }
