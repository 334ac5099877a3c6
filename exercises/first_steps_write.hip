// Write a kernel, and the host code round it, that finds the difference between each number and
// the next: {3, 10, 8, 8} gives {7, -2, 0}. The result is one shorter than the input.
// Call hipMalloc, hipMemcpy and hipFree yourself, each inside require(...). Give each difference a
// thread of its own: the limit in the command fails a single thread that does it all.
//
//   ./run hipcheck exercises/first_steps_write.hip --max-transactions 1500
#include "exercise.hpp"

// Your kernel goes here.

Numbers differences_on_gpu([[maybe_unused]] const Numbers& numbers) {
  // Allocate, copy in, launch, copy back and free.
  return {};
}

int main() {
  const int length = 3000;
  const Numbers numbers = random_numbers(length, 100);
  Numbers expected(numbers.size() - 1);
  for (size_t i = 0; i < expected.size(); ++i) expected[i] = numbers[i + 1] - numbers[i];
  return compare(differences_on_gpu(numbers), expected);
}
