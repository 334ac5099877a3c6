#pragma once

#include <hsa/hsa.h>

#include <cstddef>
#include <deque>

#include "common/hsa/owned.hpp"

namespace hipladder::hsa {

using Signal = Owned<hsa_signal_t, hsa_signal_destroy>;

/// Where a command may name a signal, a handle of zero names none.
inline constexpr hsa_signal_t no_signal{0};

/// Sleeps until `signal` is below 1, and returns its value.
hsa_signal_value_t wait_for(hsa_signal_t signal);

/// A completion signal for each command. They are kept for reuse, as making one calls the driver.
class SignalPool {
 public:
  /// A signal at 1, which no other command names.
  hsa_signal_t take();

  /// Waits for all that were taken. False if one is negative, which is how a copy says it failed.
  bool wait();

  /// Sets all that were taken to 0, in place of commands that will never run.
  void complete();

  /// Only once every command that completes one, or depends on one, has ended.
  void recycle() { taken_ = 0; }

 private:
  std::deque<Signal> signals_;
  std::size_t taken_ = 0;
};

}  // namespace hipladder::hsa
