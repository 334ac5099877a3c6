#pragma once

#include <array>
#include <boost/context/detail/fcontext.hpp>
#include <cstdint>
#include <hip/cpu/launch.hpp>
#include <hip/cpu/synchronization.hpp>

#include "fiber_stacks.hpp"
#include "limits.hpp"
#include "spin_watchdog.hpp"
#include "thread.hpp"

namespace hipladder::cpu {

/// The thread or block after `index`, with x varying fastest.
inline uint3 next_index(uint3 index, uint3 size) {
  if (index.x + 1 < size.x) return {index.x + 1, index.y, index.z};
  if (index.y + 1 < size.y) return {0, index.y + 1, index.z};
  return {0, 0, index.z + 1};
}

/// The scheduler: runs one block at a time, on the OS thread that calls it.
///
/// The threads start as a plain loop on one stack. When the first of them has to wait, each of the
/// rest gets a fiber, and they take turns: a thread runs until it waits or returns, and then
/// switches straight to the next that is ready.
class Block {
 public:
  enum class Outcome { finished, deadlocked, stuck_polling, out_of_stacks, stack_overflow };

  /// Runs the block that the built-in variables describe.
  Outcome run(const Launch& launch, SpinWatchdog& watchdog);

  /// Whether the last block used neither atomics nor barriers.
  bool ran_in_isolation() const { return atomics_ == 0 && !threads_take_turns; }

  /// The block that the calling OS thread is running, if any.
  static Block* current();

  // The three places where a kernel enters the scheduler.
  int meet_block(bool vote);
  const WaveExchange& meet_wave(std::uint64_t value);
  void after_atomic(bool was_poll);

 private:
  struct Wave {
    Meeting meeting;
    /// Used in turn, since a lane may reach the next operation before another has read this one.
    WaveExchange exchanges[2];
    unsigned filling = 0;
  };

  static void fiber_main(boost::context::detail::transfer_t from) noexcept;
  void start_taking_turns();
  void retire_running_thread();
  void release_barrier_if_complete();
  void release_wave_if_complete(Wave& wave);
  void switch_to_next();
  [[noreturn]] void leave(Outcome outcome);

  const Launch* launch_ = nullptr;
  SpinWatchdog* watchdog_ = nullptr;
  boost::context::detail::fcontext_t worker_context_ = nullptr;
  Outcome outcome_ = Outcome::finished;

  Thread* running_ = nullptr;  ///< Null until the threads take turns.
  ThreadQueue ready_;
  Meeting barrier_;
  int votes_ = 0;
  int last_barrier_votes_ = 0;

  std::uint64_t atomics_ = 0;
  bool only_polled_ = true;
  unsigned last_atomic_rank_ = 0;
  SpinWatchdog::Streak poll_streak_;

  FiberStacks stacks_;
  std::array<Thread, max_block_threads> threads_;
  std::array<Wave, max_block_threads / narrowest_wave> waves_{};
  alignas(memory_alignment) std::array<std::byte, max_shared_bytes> dynamic_shared_;
};

}  // namespace hipladder::cpu
