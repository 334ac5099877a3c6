#include "block.hpp"

#include <algorithm>
#include <thread>
#include <utility>

__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread uint3 blockDim;
__thread uint3 gridDim;
__thread int warpSize = 64;

namespace hipladder::cpu {

__thread Block* current_block;
__thread void* dynamic_shared_memory;
__thread bool threads_take_turns;
__thread Context* previous_context;

namespace {

/// Fewer would switch threads that are doing honest work; more would prolong each turn of a spin.
constexpr unsigned atomics_per_turn = 32;

// Boost.Context's lowest layer, which can start a fiber without switching to it and back, and can
// drop a deadlocked one without throwing through a kernel.
namespace fibers = boost::context::detail;

Context jump(Context to) {
#if defined(__x86_64__) || defined(__aarch64__)
  // The context comes back in the register of a plain pointer. Saying so gets GCC to tail-call.
  void* const function = reinterpret_cast<void*>(fibers::jump_fcontext);
  return reinterpret_cast<Context (*)(Context, void*)>(function)(to, nullptr);
#else
  return fibers::jump_fcontext(to, nullptr).fctx;
#endif
}

unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

}  // namespace

Block::Outcome Block::run(const Launch& launch, SpinWatchdog& watchdog) {
  if (!stacks_.reserve(1)) return Outcome::out_of_stacks;
  launch_ = &launch;
  watchdog_ = &watchdog;
  thread_index_ = &threadIdx;
  previous_context_ = &previous_context;
  running_ = nullptr;
  stacks_used_ = 0;
  atomics_ = 0;
  evidence_this_turn_ = 0;
  last_atomic_rank_ = max_block_threads;
  poll_streak_.reset();
  threadIdx = {0, 0, 0};
  threads_take_turns = false;
  dynamic_shared_memory = dynamic_shared_.data();

  current_block = this;
  previous_context = &worker_context_;
  start_fiber();
  current_block = nullptr;

  return stacks_.overflowed(stacks_used_) ? Outcome::stack_overflow : outcome_;
}

[[gnu::noinline]] Context Block::start_fiber() {
  char* const stack = stacks_.top(stacks_used_++);
  return jump(fibers::make_fcontext(stack, FiberStacks::stack_bytes, fiber_main));
}

void Block::fiber_main(fibers::transfer_t from) noexcept {
  resume(from.fctx);
  Block& block = *current_block;
  block.launch_->run_threads(block.launch_->bound_kernel);
  block.leave(Outcome::finished);  // Only the plain loop returns.
}

/// The threads before the running one have returned, and those after it have yet to start.
void Block::start_taking_turns() {
  const unsigned first = thread_rank();
  const unsigned count = block_threads();
  const uint3 size = blockDim;
  const auto lanes = static_cast<unsigned>(warpSize);
  if (!stacks_.reserve(count)) leave(Outcome::out_of_stacks);

  ready_.clear();
  unstarted_.clear();
  barrier_.reset(count - first);
  votes_ = 0;
  uint3 index = threadIdx;
  for (unsigned number = first / lanes; number * lanes < count; ++number) {
    const unsigned begin = std::max(number * lanes, first);
    const unsigned end = std::min((number + 1) * lanes, count);
    Wave& wave = waves_[number];
    wave.meeting.reset(end - begin);
    wave.offers[wave.filling].fill(0);
    for (unsigned rank = begin; rank < end; ++rank, index = next_index(index, size)) {
      threads_[rank] = {nullptr, nullptr, &wave, index, rank - number * lanes};
      unstarted_.push(threads_[rank]);
    }
  }
  running_ = &unstarted_.pop();
  threads_take_turns = true;
}

/// Out of line, so that the meetings make only tail calls and need no stack frame.
template <auto meet, typename Argument>
[[gnu::noinline]] Context Block::start_taking_turns_at(Argument argument) {
  start_taking_turns();
  return (this->*meet)(argument);
}

Context Block::meet_block(bool vote) {
  if (running_ == nullptr) return start_taking_turns_at<&Block::meet_block>(vote);
  if (vote) ++votes_;
  barrier_.arrive(*running_);
  release_barrier_if_complete();
  return switch_to_next();
}

Context Block::meet_wave(std::uint64_t offer) {
  if (running_ == nullptr) return start_taking_turns_at<&Block::meet_wave>(offer);
  Wave& wave = *running_->wave;
  wave.offers[wave.filling][running_->lane] = offer;
  wave.meeting.arrive(*running_);
  release_wave_if_complete(wave);
  return switch_to_next();
}

void Block::after_atomic(Evidence evidence) {
  evidence_this_turn_ |= static_cast<unsigned>(evidence);
  if (++atomics_ % atomics_per_turn != 0) return;

  if (std::exchange(evidence_this_turn_, 0) != static_cast<unsigned>(Evidence::polled)) {
    poll_streak_.reset();
  } else if (atomics_ % (atomics_per_turn * block_threads()) == 0) {
    // Every thread has had its turn, so the wait is probably for a block that needs this core.
    if (watchdog_->is_stuck(poll_streak_)) leave(Outcome::stuck_polling);
    std::this_thread::yield();
  }

  // Threads that each do a few atomics and return can stay in the plain loop.
  const bool same_thread = std::exchange(last_atomic_rank_, thread_rank()) == thread_rank();
  if (running_ == nullptr && !same_thread) return;
  if (running_ == nullptr) start_taking_turns();
  if (!unstarted_.empty()) ready_.take_all(unstarted_);
  ready_.push(*running_);
  resume(switch_to_next());
}

/// A thread that has returned no longer counts, so it may be the last that the others waited for.
void Block::retire_thread() {
  Wave& wave = *running_->wave;
  wave.meeting.remove_member();
  barrier_.remove_member();
  if (barrier_.members() == 0) leave(Outcome::finished);
  release_wave_if_complete(wave);
  release_barrier_if_complete();
  if (unstarted_.empty()) {
    switch_to_next();
    __builtin_unreachable();
  }
  running_ = &unstarted_.pop();
  *thread_index_ = running_->index;
}

void Block::release_barrier_if_complete() {
  if (barrier_.release_into(ready_)) last_barrier_votes_ = std::exchange(votes_, 0);
}

void Block::release_wave_if_complete(Wave& wave) {
  if (!wave.meeting.release_into(ready_)) return;
  wave.filling ^= 1;
  wave.offers[wave.filling].fill(0);
}

inline Context Block::switch_to_next() {
  if (!ready_.empty()) return switch_to(ready_.pop());
  if (!unstarted_.empty()) return switch_to(unstarted_.pop());
  leave(Outcome::deadlocked);
}

inline Context Block::switch_to(Thread& next) {
  Thread& previous = *running_;
  *previous_context_ = &previous.context;
  if (&next == &previous) return previous.context;
  running_ = &next;
  *thread_index_ = next.index;
  return next.context != nullptr ? jump(next.context) : start_fiber();
}

void Block::leave(Outcome outcome) {
  outcome_ = outcome;
  jump(worker_context_);
  __builtin_unreachable();
}

Context meet_block(Block& block, bool vote) { return block.meet_block(vote); }
Context meet_wave(Block& block, std::uint64_t offer) { return block.meet_wave(offer); }
void retire_thread(Block& block) { block.retire_thread(); }
int block_votes(const Block& block) { return block.block_votes(); }
const std::uint64_t* wave_offers(const Block& block) {
  const Wave& wave = block.running_wave();
  return wave.offers[wave.filling ^ 1].data();
}

void after_atomic(Evidence evidence) noexcept {
  if (current_block != nullptr) current_block->after_atomic(evidence);
}

}  // namespace hipladder::cpu
