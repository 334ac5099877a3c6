// Write a kernel and its host code. largest_on_gpu returns the largest number of an array, so
// {-7, -2, -5} gives -2. The array has at least one number. The limit leaves room for an atomic in
// each block, and not for one for each number. Pass the status of each HIP call to require().
//
//   ./run hipcheck exercises/reduction_write.hip --max-transactions 1300
#include <algorithm>
#include <climits>

#include "exercise.hpp"

int largest_on_gpu([[maybe_unused]] const Numbers& numbers) {
  // Your host code goes here, and your kernel above this function.
  return 0;
}

int main() {
  const int positives = 10000, negatives = 5000;
  const Numbers positive = random_numbers(positives, 60000);
  Numbers negative = random_numbers(negatives, 60000);
  for (int& number : negative) number -= 70000;
  Numbers largest_last = random_numbers(257, 100);
  largest_last.back() = 100;

  Numbers found, expected;
  for (const Numbers& numbers : {positive, negative, largest_last}) {
    found.push_back(largest_on_gpu(numbers));
    expected.push_back(*std::max_element(numbers.begin(), numbers.end()));
  }
  return compare(found, expected);
}
