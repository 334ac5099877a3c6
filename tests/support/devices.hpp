#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <string>

namespace hipladder {

inline int visible_devices() {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess ? count : 0;
}

/// Skips the test where there is no device.
class WithDevice : public testing::Test {
 protected:
  void SetUp() override {
    if (visible_devices() == 0) GTEST_SKIP() << "there is no device";
  }
};

/// Runs the test on devices 0 and 1, which on the CPU runtime are the two wave sizes. Derive a
/// suite from it, write TEST_P, and name the suite in INSTANTIATE_ON_DEVICES.
class OnEachDevice : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (GetParam() >= visible_devices()) GTEST_SKIP() << "there is no device " << GetParam();
    ASSERT_EQ(hipSetDevice(GetParam()), hipSuccess);
  }

  [[nodiscard]] static unsigned device() { return GetParam(); }
};

#define INSTANTIATE_ON_DEVICES(suite)                      \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(0, 1), \
                           [](const auto& test) { return "device" + std::to_string(test.param); })

}  // namespace hipladder
