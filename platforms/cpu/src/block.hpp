#pragma once

#include <array>
#include <boost/context/detail/fcontext.hpp>
#include <cstdint>
#include <hip/cpu/atomics.hpp>
#include <hip/cpu/launch.hpp>
#include <hip/cpu/synchronization.hpp>

#include "fiber_stacks.hpp"
#include "limits.hpp"
#include "spin_watchdog.hpp"
#include "thread.hpp"

namespace hipladder::cpu {

/// The scheduler: runs one block at a time, on the OS thread that calls it.
///
/// The threads start as a plain loop on one stack. Once one of them has to wait they take turns:
/// a thread runs until it waits or returns, and then switches straight to the next that is ready.
/// A new thread starts when none is ready, or when one returns and so leaves it a fiber.
class Block {
 public:
  enum class Outcome { finished, deadlocked, stuck_polling, out_of_stacks, stack_overflow };

  /// Runs the block that the built-in variables describe.
  Outcome run(const Launch& launch, SpinWatchdog& watchdog);

  /// Whether the last block used neither atomics nor barriers.
  bool ran_in_isolation() const { return atomics_ == 0 && !threads_take_turns; }

  // The four places where a kernel can lose its turn.
  Context meet_block(bool vote);
  Context meet_wave(std::uint64_t offer);
  void after_atomic(Evidence evidence);
  void retire_thread();

  int block_votes() const { return last_barrier_votes_; }
  const Wave& running_wave() const { return *running_->wave; }

 private:
  static void fiber_main(boost::context::detail::transfer_t from) noexcept;
  void start_taking_turns();
  template <auto meet, typename Argument>
  Context start_taking_turns_at(Argument argument);
  void release_barrier_if_complete();
  void release_wave_if_complete(Wave& wave);
  Context switch_to_next();
  Context switch_to(Thread& next);
  Context start_fiber();
  [[noreturn]] void leave(Outcome outcome);

  const Launch* launch_ = nullptr;
  SpinWatchdog* watchdog_ = nullptr;
  // Where the worker's threadIdx and previous_context are, to save looking them up at each switch.
  uint3* thread_index_ = nullptr;
  Context** previous_context_ = nullptr;
  Context worker_context_ = nullptr;
  Outcome outcome_ = Outcome::finished;

  Thread* running_ = nullptr;  ///< Null until the threads take turns.
  ThreadQueue ready_;
  ThreadQueue unstarted_;
  Meeting barrier_;
  int votes_ = 0;
  int last_barrier_votes_ = 0;

  std::uint64_t atomics_ = 0;
  unsigned evidence_this_turn_ = 0;
  unsigned last_atomic_rank_ = 0;
  SpinWatchdog::Streak poll_streak_;

  FiberStacks stacks_;
  unsigned stacks_used_ = 0;
  std::array<Thread, max_block_threads> threads_;
  std::array<Wave, max_block_threads / narrowest_wave> waves_{};
  alignas(memory_alignment) std::array<std::byte, max_shared_bytes> dynamic_shared_;
};

}  // namespace hipladder::cpu
