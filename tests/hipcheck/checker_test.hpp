// Each case runs a small program in a process of its own, with a bug and without, at both wave
// sizes.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace hipladder::test {

inline constexpr int block = 128;

/// Device memory, zeroed unless told otherwise.
template <typename T = int>
class Buffer {
 public:
  explicit Buffer(std::size_t length = block, bool zeroed = true) : length_(length) {
    hipMalloc(&data_, length * sizeof(T));
    if (zeroed) hipMemset(data_, 0, length * sizeof(T));
  }
  Buffer(const Buffer&) = delete;
  ~Buffer() { hipFree(data_); }

  T* get() const { return data_; }
  T at(std::size_t index) const {
    std::vector<T> host(length_);
    hipMemcpy(host.data(), data_, length_ * sizeof(T), hipMemcpyDeviceToHost);
    return host[index];
  }

 private:
  T* data_ = nullptr;
  std::size_t length_;
};

using Program = void (*)(bool bug);

/// Ends a program whose result is wrong, with a status that is neither a pass nor a finding.
inline void require(bool holds) {
  if (!holds) std::_Exit(9);
}
#ifdef __HIP__
__device__ inline void require(bool holds) {
  if (!holds) abort();
}
#endif

void expect_clean(Program program);

/// With the bug there is exactly one report, which matches `pattern`. Without, there is none.
void expect_finding(const std::string& kind, const std::string& pattern, Program program);

/// For a kernel that takes a zeroed buffer of `blocks * block` numbers, and the bug's switch.
template <void (*kernel)(int*, bool), int blocks = 1>
void launch(bool bug) {
  const Buffer data(blocks * block);
  hipLaunchKernelGGL(kernel, blocks, block, block * sizeof(int), nullptr, data.get(), bug);
}

}  // namespace hipladder::test
