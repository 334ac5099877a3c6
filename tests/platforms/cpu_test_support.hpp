#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <stdexcept>
#include <utility>
#include <vector>

namespace hipladder {

/// Zeroed device memory.
template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(std::size_t size) : size_(size) {
    if (hipMalloc(&data_, size * sizeof(T)) != hipSuccess ||
        hipMemset(data_, 0, size * sizeof(T)) != hipSuccess) {
      throw std::runtime_error(hipGetErrorString(hipGetLastError()));
    }
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { hipFree(data_); }

  T* data() const { return data_; }

  /// Also fails the test if a kernel has failed.
  std::vector<T> read() const {
    std::vector<T> values(size_);
    EXPECT_EQ(hipMemcpy(values.data(), data_, size_ * sizeof(T), hipMemcpyDeviceToHost),
              hipSuccess);
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

/// The values `function(0)` to `function(count - 1)`.
template <typename T, typename Function>
std::vector<T> tabulate(unsigned count, Function function) {
  std::vector<T> values(count);
  for (unsigned i = 0; i < count; ++i) values[i] = function(i);
  return values;
}

using Environment = std::initializer_list<std::pair<const char*, const char*>>;

/// Runs `body` in a new process, because the runtime reads its environment once. Its expectations
/// must hold, and its standard error must match `message`.
template <typename Body>
void in_new_process(Environment environment, Body body, const char* message = "") {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const auto child = [&] {
    for (const auto& [name, value] : environment) setenv(name, value, 1);
    body();
    const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), message);
}

}  // namespace hipladder
