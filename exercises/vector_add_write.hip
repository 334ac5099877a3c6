// Write a kernel and its host code. interleave_on_gpu takes numbers from two arrays in turn, so
// {1, 2, 3} and {7, 8, 9} give {1, 7, 2, 8, 3, 9}. The arrays have the same length, which may be 0.
//
// Allocate device memory, copy the arrays in, launch, copy the result out, and free the memory.
// Pass the status of each HIP call to require(), which ends the program if the call failed.
//
//   ./run hipcheck exercises/vector_add_write.hip --max-transactions 2000
#include "exercise.hpp"

Numbers interleave_on_gpu([[maybe_unused]] const Numbers& a, [[maybe_unused]] const Numbers& b) {
  // Your host code goes here, and your kernel above this function.
  return {};
}

int main() {
  const int longest = 4000;
  for (const int length : {longest, 129, 0}) {
    const Numbers a = random_numbers(length, 100);
    const Numbers b = random_numbers(length, 100);
    Numbers expected;
    for (int i = 0; i < length; ++i) expected.insert(expected.end(), {a[i], b[i]});

    std::printf("length %d: ", length);
    if (compare(interleave_on_gpu(a, b), expected) != 0) return 1;
  }
  return 0;
}
