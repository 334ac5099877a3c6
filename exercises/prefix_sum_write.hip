// Write a filter: return the even numbers in their order, so that 3 8 5 2 6 gives 8 2 6.
// Write the kernels and the host code, which allocates, copies, launches, copies back and frees.
// There are more numbers than a block has threads, and you may assume that there are at most
// 65,536. The limit on transactions rules out one thread that walks through them all.
//
//   ./run hipcheck exercises/prefix_sum_write.hip --max-transactions 2800
#include "exercise.hpp"

Numbers keep_even_on_gpu([[maybe_unused]] const Numbers& numbers) {
  // Your host code goes here, and your kernels above.
  return {};
}

int main() {
  const int length = 3001;
  const Numbers numbers = random_numbers(length, 1000);
  Numbers expected;
  for (const int number : numbers) {
    if (number % 2 == 0) expected.push_back(number);
  }
  return compare(keep_even_on_gpu(numbers), expected);
}
