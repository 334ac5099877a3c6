// What every HSA exercise needs round its task. There is nothing to mend in this file.
// The class Hsa, write_kernarg, dispatch_packet, submit and wait_for are those of the lesson.
// An exercise also includes <hsa/hsa.h> itself, which tells ./run to link HSA and to compile the
// exercise's kernels to a code object.
#pragma once

#include "../samples/hsa_steps/steps.hpp"
#include "exercise.hpp"

inline void require(hsa_status_t status, const char* file = __builtin_FILE(),
                    int line = __builtin_LINE()) {
  check(status, file, line);
}

/// A copy of the numbers, in host memory that the GPU may reach.
inline int* on_host(Hsa& hsa, const Numbers& numbers) {
  int* copy = hsa.allocate_on_host<int>(numbers.size());
  std::copy(numbers.begin(), numbers.end(), copy);
  return copy;
}

/// Compares numbers in host memory. It prints the verdict, and returns the exit code.
inline int compare(const int* found, const Numbers& expected) {
  return compare(Numbers(found, found + expected.size()), expected);
}
