// Make it fast. One block scans 4096 numbers, and each thread sums a run of 16 on its own. The
// result is right, but neighbouring lanes are 64 bytes apart, so each pays for a transaction of its
// own. Bring the transactions under the limit, and do not pay for that in bank conflicts.
//
//   ./run hipcheck exercises/prefix_sum_fast.hip --max-transactions 600 --max-bank-conflicts 500
#include "exercise.hpp"

constexpr int block = 256;
constexpr int run = 16;
constexpr int length = block * run;

/// Returns the inclusive scan of the numbers that the block's threads pass. This part is fine.
__device__ int scan_block(int sum) {
  __shared__ int sums[block];
  const int item = threadIdx.x;
  for (int distance = 1; distance < block; distance *= 2) {
    sums[item] = sum;
    __syncthreads();
    if (item >= distance) sum += sums[item - distance];
    __syncthreads();
  }
  return sum;
}

__global__ void scan(int* numbers) {
  const int item = threadIdx.x;
  int sums[run];
  int total = 0;
  for (int i = 0; i < run; ++i) {
    total += numbers[item * run + i];
    sums[i] = total;
  }
  const int earlier_threads = scan_block(total) - total;
  for (int i = 0; i < run; ++i) numbers[item * run + i] = earlier_threads + sums[i];
}

int main() {
  Numbers expected = random_numbers(length, 100);
  const OnDevice numbers(expected);
  for (int i = 1; i < length; ++i) expected[i] += expected[i - 1];

  scan<<<1, block>>>(numbers.data());
  return numbers.compare_with(expected);
}
