// This program should square 1000 numbers. The kernel is right, but square_on_gpu has two bugs.
// hipcheck reports the first. Once that is mended, the wrong result leads you to the second.
// Keep one thread for each number: the limit in the command fails a single thread that does it all.
//
//   ./run hipcheck exercises/first_steps_bug.hip --max-transactions 300
#include "exercise.hpp"

__global__ void square(int* numbers, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) numbers[i] *= numbers[i];
}

Numbers square_on_gpu(const Numbers& numbers) {
  const int length = static_cast<int>(numbers.size());
  const size_t bytes = length * sizeof(int);
  int* device_numbers = nullptr;
  require(hipMalloc(&device_numbers, bytes));
  require(hipMemcpy(device_numbers, numbers.data(), length, hipMemcpyHostToDevice));

  const int threads = 128;
  square<<<length / threads, threads>>>(device_numbers, length);
  require(hipGetLastError());

  Numbers squares(length);
  require(hipMemcpy(squares.data(), device_numbers, bytes, hipMemcpyDeviceToHost));
  require(hipFree(device_numbers));
  return squares;
}

int main() {
  const int length = 1000;
  const Numbers numbers = random_numbers(length, 100);
  Numbers expected;
  for (const int number : numbers) expected.push_back(number * number);
  return compare(square_on_gpu(numbers), expected);
}
