#pragma once

#include <vector>

#include "api.hpp"
#include "platforms/cpu/src/stream.hpp"

namespace hipladder::cpu::hsa {

struct Queue;

struct Signal {
  hsa_signal_value_t value = 0;
  std::weak_ptr<Queue> doorbell_of{};
  std::uint64_t start = 0, end = 0;  ///< Of the last command that completed it, if that was timed.
  bool has_copy_time = false;

  /// For the checker, the commands that have each taken 1 from it. On a GPU any of them might still
  /// be running.
  std::vector<Timeline> completions{};

  /// How many of the completions must be over when the value meets the condition, as it now does.
  [[nodiscard]] std::size_t completions_shown_by(hsa_signal_condition_t condition,
                                                 hsa_signal_value_t operand) const;
};

using Signals = HandleTable<hsa_signal_t, Signal>;

inline std::shared_ptr<Signal> signal_of(hsa_signal_t handle) {
  require(handle.handle != 0);
  return find<Signal>(handle, HSA_STATUS_ERROR_INVALID_SIGNAL);
}

}  // namespace hipladder::cpu::hsa
