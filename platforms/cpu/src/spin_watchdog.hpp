#pragma once

#include <chrono>
#include <list>
#include <mutex>
#include <optional>

namespace hipladder::cpu {

/// Tells for how long every running block of a launch has only polled memory that does not change.
/// So a block may wait for as long as it likes on one that is computing.
class SpinWatchdog {
 public:
  using Clock = std::chrono::steady_clock;

  /// A worker is watched for as long as this lasts.
  class Watch {
   public:
    explicit Watch(SpinWatchdog& watchdog);
    Watch(const Watch&) = delete;
    ~Watch();

    void note_progress();
    /// The worker's blocks have all polled in vain since `start`.
    Clock::duration note_stuck(Clock::time_point start);

   private:
    SpinWatchdog& watchdog_;
    std::list<std::optional<Clock::time_point>>::iterator last_try_;
  };

 private:
  std::mutex mutex_;
  std::list<std::optional<Clock::time_point>> last_tries_;  ///< None for a worker that gets on.
  Clock::time_point last_progress_;
};

}  // namespace hipladder::cpu
