#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "tests/hsa/launcher.hpp"

namespace hipladder::hsa_test {

inline constexpr hsa_status_t invalid_argument = HSA_STATUS_ERROR_INVALID_ARGUMENT;

/// In ticks of a nanosecond, for waits that are meant to run out.
inline constexpr uint64_t moment = 20'000'000;

class Hsa : public testing::Test {
 protected:
  void SetUp() override {
    if (hsa_init() != HSA_STATUS_SUCCESS) GTEST_SKIP() << "there is no AMD GPU";
    launcher_.emplace();
  }
  void TearDown() override {
    launcher_.reset();
    hsa_shut_down();
  }

  [[nodiscard]] const Launcher& on() const { return launcher_.value(); }

  static bool stays_pending(hsa_signal_t signal) {
    return hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, moment,
                                     HSA_WAIT_STATE_BLOCKED) == 1;
  }

  std::optional<Launcher> launcher_;
};

}  // namespace hipladder::hsa_test
