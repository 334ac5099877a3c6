// Find the bug. This sum is right on a Radeon or a GeForce, and wrong on an Instinct.
//
//   ./run hipcheck exercises/reduction.hip
#include "exercise.hpp"

__global__ void sum(const int* numbers, int* total, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int number = i < length ? numbers[i] : 0;
  for (int half = 16; half > 0; half /= 2) number += __shfl_down(number, half);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, number);
}

int main() {
  const int length = 1000;
  const Numbers numbers = random_numbers(length, 100);
  int expected = 0;
  for (const int number : numbers) expected += number;

  const OnDevice input(numbers), total(Numbers{0});
  sum<<<4, 256>>>(input.data(), total.data(), length);
  return total.compare_with({expected});
}
