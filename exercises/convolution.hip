// Complete the kernel: it loads its tile, but not the halo. Outside the array, values are zero.
//
//   ./run hipcheck exercises/convolution.hip
#include "exercise.hpp"

constexpr int block = 64;
constexpr int radius = 2;

/// Each output is the sum of the 2 * radius + 1 nearest inputs.
__global__ void box_filter(const int* input, int* output, int length) {
  __shared__ int tile[radius + block + radius];
  const int start = blockIdx.x * block;
  const int item = threadIdx.x;
  tile[radius + item] = input[start + item];
  __syncthreads();

  int sum = 0;
  for (int tap = 0; tap <= 2 * radius; ++tap) sum += tile[item + tap];
  output[start + item] = sum;
}

int main() {
  const int length = 3 * block;
  const Numbers values = random_numbers(length, 100);
  Numbers expected(length);
  for (int i = 0; i < length; ++i) {
    for (int near = i - radius; near <= i + radius; ++near) {
      if (0 <= near && near < length) expected[i] += values[near];
    }
  }

  const OnDevice input(values), output(Numbers(length, -1));
  box_filter<<<3, block>>>(input.data(), output.data(), length);
  return output.compare_with(expected);
}
