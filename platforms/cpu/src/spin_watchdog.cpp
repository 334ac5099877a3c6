#include "spin_watchdog.hpp"

#include <algorithm>

namespace hipladder::cpu {

SpinWatchdog::Watch::Watch(SpinWatchdog& watchdog) : watchdog_(watchdog) {
  const std::lock_guard lock(watchdog_.mutex_);
  last_try_ = watchdog_.last_tries_.emplace(watchdog_.last_tries_.end());
}

SpinWatchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.last_tries_.erase(last_try_);
  watchdog_.last_progress_ = Clock::now();
}

void SpinWatchdog::Watch::note_progress() {
  if (!*last_try_) return;
  const std::lock_guard lock(watchdog_.mutex_);
  last_try_->reset();
}

SpinWatchdog::Clock::duration SpinWatchdog::Watch::note_stuck(Clock::time_point start) {
  const std::lock_guard lock(watchdog_.mutex_);
  if (!*last_try_) watchdog_.last_progress_ = Clock::now();
  *last_try_ = start;
  // A worker that the OS has put aside may not have seen the latest writes.
  const auto oldest = *std::min_element(watchdog_.last_tries_.begin(), watchdog_.last_tries_.end());
  return oldest ? *oldest - watchdog_.last_progress_ : Clock::duration::zero();
}

}  // namespace hipladder::cpu
