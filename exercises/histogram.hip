// Find two bugs. A GPU can hide either of them for a long time.
//
//   ./run hipcheck exercises/histogram.hip
#include "exercise.hpp"

constexpr int bins = 64;

__global__ void count(const int* values, int* totals, int length) {
  __shared__ int counts[bins];
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < length; i += gridDim.x * blockDim.x) {
    counts[values[i]] += 1;
  }
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  const int length = 1000;
  const Numbers values = random_numbers(length, bins);
  Numbers expected(bins);
  for (const int value : values) ++expected[value];

  const OnDevice input(values), totals(Numbers(bins, 0));
  count<<<3, bins>>>(input.data(), totals.data(), length);
  return totals.compare_with(expected);
}
