// Unlike the plain scheduler, this one knows where each thread waits. So it can let a part of a
// wave go on, as a GPU does, and can say who is missing from a meeting.
#include "scheduler.hpp"

#include <boost/context/detail/fcontext.hpp>
#include <cstring>
#include <hip/cpu/atomics.hpp>
#include <vector>

#include "diagnoses.hpp"
#include "launch.hpp"
#include "order.hpp"
#include "platforms/cpu/src/fiber_stacks.hpp"
#include "profile.hpp"
#include "report.hpp"
#include "skipped_barrier.hpp"
#include "watchdog.hpp"

namespace hipladder::checker {
namespace {

namespace fibers = boost::context::detail;
using cpu::FiberStacks;
using cpu::Site;

constexpr unsigned polls_per_turn = 64;

/// A count rather than a time, so that runs are repeatable. It takes a second or two.
constexpr unsigned polls_until_stuck = 1U << 26;

/// Threads that are out of step may loop for ever, and their bug has been reported by then.
constexpr unsigned divergences_until_stuck = 1U << 15;

struct Wave {
  std::uint64_t lanes;    ///< Those that exist.
  std::uint64_t live;     ///< Those that have not returned.
  std::uint64_t waiting;  ///< At a wave operation.
  std::uint64_t at_barrier;
  std::uint64_t present;  ///< At the last meeting.
  std::uint64_t votes;
};

bool same_site(Site a, Site b) {
  return a.line == b.line && a.number == b.number &&
         (a.file == b.file || std::strcmp(a.file, b.file) == 0);
}

unsigned first_of(std::uint64_t lanes) { return __builtin_ctzll(lanes); }

class Scheduler {
 public:
  hipError_t run(const cpu::Launch& launch, unsigned wave_size) {
    reset(launch, wave_size);
    while (error_ == hipSuccess) {
      if (next_ready_ < ready_.size()) {
        resume(*ready_[next_ready_++]);
        continue;
      }
      ready_.clear();
      next_ready_ = 0;
      if (started_ < count_) {
        start_fiber();
      } else if (!polling_.empty()) {
        ready_.swap(polling_);
      } else if (returned_ < count_) {
        release_barrier();
      } else {
        break;
      }
    }
    return error_;
  }

  int meet_block(Thread& thread, bool vote, Site site) {
    thread.site = site;
    votes_ += vote ? 1 : 0;
    waves_[thread.wave].at_barrier |= lane_bit(thread);
    release_wave_if_blocked(thread.wave);
    wait(thread);
    if (const Thread* const absent = std::exchange(absent_, nullptr)) {
      report_divergent_barrier(thread, *absent, absent_returned_);
      count_divergence();
    }
    return last_votes_;
  }

  const Wave& meet_wave(Thread& thread, std::uint64_t offer, std::uint64_t needed, Site site) {
    Wave& wave = waves_[thread.wave];
    thread.site = site;
    thread.offer = offer;
    thread.lanes_needed = needed & wave.lanes;
    wave.waiting |= lane_bit(thread);
    release_wave_if_blocked(thread.wave);
    wait(thread);
    if (const std::uint64_t missing = thread.lanes_needed & ~wave.present) {
      report_divergent_shuffle(thread, lane(thread.wave, first_of(missing)));
      count_divergence();
    }
    return wave;
  }

  void note_progress() { fruitless_polls_ = 0; }

  void poll(Thread& thread) {
    if (++fruitless_polls_ == polls_until_stuck) {
      report_endless_wait(thread);
      stop(hipErrorLaunchTimeOut);
    }
    if (++thread.polls % polls_per_turn != 0) return;
    polling_.push_back(&thread);
    wait(thread);
  }

  [[noreturn]] void stop(hipError_t error) {
    error_ = error;
    fibers::jump_fcontext(main_context_, nullptr);
    __builtin_unreachable();
  }

 private:
  void count_divergence() {
    if (++divergences_ == divergences_until_stuck && !is_ignored(Kind::divergence)) {
      stop(hipErrorLaunchFailure);
    }
  }

  void reset(const cpu::Launch& launch, unsigned wave_size) {
    launch_ = &launch;
    wave_size_ = wave_size;
    count_ = launch.block.x * launch.block.y * launch.block.z;
    started_ = returned_ = next_ready_ = stacks_used_ = fruitless_polls_ = 0;
    votes_ = 0;
    divergences_ = 0;
    next_index_ = {0, 0, 0};
    error_ = hipSuccess;
    absent_ = nullptr;
    ready_.clear();
    polling_.clear();
    for (unsigned wave = 0; wave * wave_size < count_; ++wave) {
      const std::uint64_t lanes = ~0ULL >> (64 - std::min(wave_size, count_ - wave * wave_size));
      waves_[wave] = {lanes, lanes, 0, 0, 0, 0};
    }
  }

  std::uint64_t lane_bit(const Thread& thread) const {
    return 1ULL << (thread.rank & (wave_size_ - 1));
  }
  Thread& lane(unsigned wave, unsigned number) { return threads_[wave * wave_size_ + number]; }

  void start_fiber() {
    if (!stacks_.reserve(stacks_used_ + 1)) {
      error_ = hipErrorLaunchOutOfResources;
      return;
    }
    enter(fibers::make_fcontext(stacks_.top(stacks_used_++), FiberStacks::stack_bytes, fiber_main),
          this);
  }

  void resume(Thread& thread) {
    current_ = &thread;
    enter(thread.context, nullptr);
  }

  void enter(void* context, void* data) {
    void* const stopped_at = fibers::jump_fcontext(context, data).fctx;
    current_->context = stopped_at;
  }

  void wait(Thread& thread) {
    main_context_ = fibers::jump_fcontext(main_context_, nullptr).fctx;
    take_turn(thread);
  }

  static void take_turn(Thread& thread) {
    note_activity();
    built_in::thread_index = thread.index;
    thread.stamp = Access(clock.now, thread.rank);
  }

  static void fiber_main(fibers::transfer_t from) noexcept {
    auto& scheduler = *static_cast<Scheduler*>(from.data);
    scheduler.main_context_ = from.fctx;
    scheduler.run_new_threads();
    fibers::jump_fcontext(scheduler.main_context_, nullptr);
  }

  /// A thread that returns leaves its fiber to the next.
  void run_new_threads() {
    const Range stack{address_of(stacks_.top(stacks_used_ - 1)) - FiberStacks::stack_bytes,
                      FiberStacks::stack_bytes};
    do {
      Thread& thread = threads_[started_];
      thread.stack = stack;
      thread.rank = started_++;
      thread.wave = thread.rank >> clock.lane_bits;
      thread.index = std::exchange(next_index_, cpu::next_index(next_index_, launch_->block));
      thread.acquired = thread.polls = 0;
      thread.fenced = thread.comparing = false;
      take_turn(thread);
      running = current_ = &thread;
      launch_->run_threads(launch_->bound_kernel);
      running = nullptr;
      retire(thread);
    } while (started_ < count_ && next_ready_ == ready_.size());
  }

  void retire(Thread& thread) {
    ++returned_;
    fruitless_polls_ = 0;
    Wave& wave = waves_[thread.wave];
    wave.live &= ~lane_bit(thread);
    if (wave.live == 0) end_profile_requests(thread.wave);
    release_wave_if_blocked(thread.wave);
  }

  void release_wave_if_blocked(unsigned number) {
    const Wave& wave = waves_[number];
    if (wave.waiting != 0 && (wave.waiting | wave.at_barrier) == wave.live) release_wave(number);
  }

  /// Lanes at different calls go on separately, and those that are behind should go first, so that
  /// they catch up. That is taken to be the earliest line whose lanes need no others.
  std::uint64_t choose_lanes(unsigned wave) {
    std::uint64_t best = 0;
    std::pair<bool, int> best_order;
    for (std::uint64_t left = waves_[wave].waiting; left != 0;) {
      const Site site = lane(wave, first_of(left)).site;
      std::uint64_t group = 0;
      std::uint64_t needed = 0;
      for (std::uint64_t rest = left; rest != 0; rest &= rest - 1) {
        const Thread& thread = lane(wave, first_of(rest));
        if (!same_site(thread.site, site)) continue;
        group |= lane_bit(thread);
        needed |= thread.lanes_needed;
      }
      const std::pair order((needed & ~group) != 0, site.line);
      if (best == 0 || order < best_order) {
        best = group;
        best_order = order;
      }
      left &= ~group;
    }
    return best;
  }

  [[gnu::noinline]] void release_wave(unsigned number) {
    Wave& wave = waves_[number];
    wave.present = choose_lanes(number);
    wave.waiting &= ~wave.present;
    wave.votes = 0;
    std::uint64_t offers[64];
    for (std::uint64_t rest = wave.present; rest != 0; rest &= rest - 1) {
      Thread& thread = lane(number, first_of(rest));
      offers[first_of(rest)] = thread.offer;
      wave.votes |= (thread.offer & 1) << first_of(rest);
      ready_.push_back(&thread);
    }
    // Each lane's offer becomes what it asked for: zero from a lane that is not there.
    for (std::uint64_t rest = wave.present; rest != 0; rest &= rest - 1) {
      Thread& thread = lane(number, first_of(rest));
      const std::uint64_t source = thread.lanes_needed & wave.present;
      thread.offer = source != 0 ? offers[first_of(source)] : 0;
    }
    if (wave.present == wave.live) end_profile_requests(number);
    order_wave(number, wave.present, wave.present == wave.live);
  }

  /// Nothing else can run, so every thread that has not returned is at some barrier. All go on.
  void release_barrier() {
    for (unsigned rank = 0; rank < count_; ++rank) {
      Thread& thread = threads_[rank];
      const bool returned = (waves_[thread.wave].live & lane_bit(thread)) == 0;
      if (!returned) ready_.push_back(&thread);
      if (absent_ == nullptr && (returned || !same_site(thread.site, ready_.front()->site))) {
        absent_ = &thread;
        absent_returned_ = returned;
      }
      thread.fenced = false;
    }
    for (unsigned wave = 0; wave * wave_size_ < count_; ++wave) {
      waves_[wave].at_barrier = 0;
      end_profile_requests(wave);
    }
    last_votes_ = std::exchange(votes_, 0);
    if (absent_ == nullptr) note_threads_in_step();
    order_barrier();
  }

  const cpu::Launch* launch_ = nullptr;
  unsigned wave_size_ = 0;
  unsigned count_ = 0;
  unsigned started_ = 0;
  unsigned returned_ = 0;
  uint3 next_index_{};
  hipError_t error_ = hipSuccess;

  void* main_context_ = nullptr;
  Thread* current_ = nullptr;
  std::vector<Thread*> ready_;
  unsigned next_ready_ = 0;
  std::vector<Thread*> polling_;
  unsigned fruitless_polls_ = 0;
  unsigned divergences_ = 0;

  int votes_ = 0;
  int last_votes_ = 0;
  const Thread* absent_ = nullptr;  ///< From the last barrier. The first to go on reports it.
  bool absent_returned_ = false;

  FiberStacks stacks_;
  unsigned stacks_used_ = 0;
  std::array<Thread, cpu::max_block_threads> threads_;
  std::array<Wave, max_waves> waves_{};
};

Scheduler& scheduler() {
  static auto* const instance = new Scheduler;
  return *instance;
}

}  // namespace

hipError_t run_block(const cpu::Launch& launch, int wave_size) {
  return scheduler().run(launch, wave_size);
}

void note_poll(Thread& thread) { scheduler().poll(thread); }
void note_progress() { scheduler().note_progress(); }

void stop_kernel(hipError_t error) { scheduler().stop(error); }

}  // namespace hipladder::checker

namespace hipladder::cpu {

int vote_in_block(bool vote, Site site) {
  const checker::Pause pause;
  if (checker::is_barrier_skipped(site)) return vote ? 1 : 0;
  return checker::scheduler().meet_block(pause.thread(), vote, site);
}

std::uint64_t vote_in_wave(bool vote, Site site) {
  const checker::Pause pause;
  return checker::scheduler().meet_wave(pause.thread(), vote ? 1 : 0, 0, site).votes;
}

std::uint64_t exchange_in_wave(std::uint64_t offer, unsigned source, Site site) {
  const checker::Pause pause;
  checker::scheduler().meet_wave(pause.thread(), offer, 1ULL << source, site);
  return pause.thread().offer;
}

void wait_for_wave(Site site) {
  const checker::Pause pause;
  if (!checker::is_wave_barrier_skipped(site))
    checker::scheduler().meet_wave(pause.thread(), 0, 0, site);
}

/// The hooks have seen the atomic itself.
void after_atomic(Evidence /*evidence*/) noexcept {}

}  // namespace hipladder::cpu
