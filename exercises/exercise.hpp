// What every exercise needs round its kernel. There is nothing to mend in this file.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

// ./run grade chooses the inputs, and checks the answers itself.
#ifdef HIPLADDER_GRADING
#include "judge.hpp"
#else
namespace hipladder::judge {
inline unsigned seed() { return 16; }
inline void note_input(int /*count*/, int /*limit*/) {}
inline bool accepts_unchecked(const std::vector<int>& /*answer*/) { return false; }
}  // namespace hipladder::judge
#endif

using Numbers = std::vector<int>;

inline void require(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("HIP failed: %s\n", hipGetErrorString(status));
  std::exit(3);
}

/// The same numbers on every run, from 0 to `limit` - 1.
inline Numbers random_numbers(int count, int limit) {
  static unsigned state = hipladder::judge::seed();
  hipladder::judge::note_input(count, limit);
  Numbers numbers(count);
  for (int& number : numbers) {
    state = state * 1664525 + 1013904223;
    number = static_cast<int>(state >> 16) % limit;
  }
  return numbers;
}

inline bool is_right(const Numbers& found, const Numbers& expected) {
  return hipladder::judge::accepts_unchecked(found) || found == expected;
}

/// Prints the verdict, and returns the exit code.
inline int compare(const Numbers& found, const Numbers& expected) {
  if (is_right(found, expected)) {
    std::printf("PASSED!\n");
    return 0;
  }
  if (found.size() != expected.size()) {
    std::printf("found %zu numbers, expected %zu\nFAILED\n", found.size(), expected.size());
    return 1;
  }
  std::size_t i = 0;
  while (found[i] == expected[i]) ++i;
  std::printf("index %zu: found %d, expected %d\nFAILED\n", i, found[i], expected[i]);
  return 1;
}

/// Numbers on the device.
class OnDevice {
 public:
  explicit OnDevice(const Numbers& numbers) : count_(numbers.size()) {
    require(hipMalloc(&data_, count_ * sizeof(int)));
    require(hipMemcpy(data_, numbers.data(), count_ * sizeof(int), hipMemcpyHostToDevice));
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { require(hipFree(data_)); }

  int* data() const { return data_; }

  int compare_with(const Numbers& expected) const {
    Numbers found(count_);
    require(hipGetLastError());
    require(hipMemcpy(found.data(), data_, count_ * sizeof(int), hipMemcpyDeviceToHost));
    return compare(found, expected);
  }

 private:
  int* data_ = nullptr;
  std::size_t count_;
};
