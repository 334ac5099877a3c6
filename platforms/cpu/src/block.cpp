#include "block.hpp"

#include <algorithm>
#include <hip/cpu/atomics.hpp>
#include <thread>
#include <utility>

__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread uint3 blockDim;
__thread uint3 gridDim;
__thread int warpSize = 64;

namespace hipladder::cpu {

__thread void* dynamic_shared_memory;
__thread bool threads_take_turns;

namespace {

// Boost.Context's lowest layer, because it can start a fiber without switching to it and back, and
// can drop a deadlocked one without throwing through a kernel.
using boost::context::detail::fcontext_t;
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::ontop_fcontext;
using boost::context::detail::transfer_t;

/// Fewer would switch threads that are doing honest work; more would prolong each turn of a spin.
constexpr unsigned atomics_per_turn = 32;

__thread Block* current_block;

/// Runs first after a switch, to save where the previous fiber stopped in the place that it named.
transfer_t save_context(transfer_t from) {
  *static_cast<fcontext_t*>(from.data) = from.fctx;
  return from;
}

unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

}  // namespace

Block* Block::current() { return current_block; }

Block::Outcome Block::run(const Launch& launch, SpinWatchdog& watchdog) {
  if (!stacks_.reserve(1)) return Outcome::out_of_stacks;
  launch_ = &launch;
  watchdog_ = &watchdog;
  running_ = nullptr;
  atomics_ = 0;
  only_polled_ = true;
  last_atomic_rank_ = max_block_threads;
  poll_streak_.reset();
  threadIdx = {0, 0, 0};
  threads_take_turns = false;
  dynamic_shared_memory = dynamic_shared_.data();

  current_block = this;
  jump_fcontext(make_fcontext(stacks_.top(0), FiberStacks::stack_bytes, fiber_main),
                &worker_context_);
  current_block = nullptr;

  const unsigned stacks_used = threads_take_turns ? block_threads() : 1;
  return stacks_.overflowed(stacks_used) ? Outcome::stack_overflow : outcome_;
}

void Block::fiber_main(transfer_t from) noexcept {
  save_context(from);
  Block& block = *current_block;
  block.launch_->run_threads(block.launch_->bound_kernel);
  if (block.running_ == nullptr) block.leave(Outcome::finished);
  block.retire_running_thread();
}

/// The threads before the running one have returned, and those after it have yet to start.
void Block::start_taking_turns() {
  const unsigned first = thread_rank();
  const unsigned count = block_threads();
  const uint3 size = blockDim;
  const auto lanes = static_cast<unsigned>(warpSize);
  if (!stacks_.reserve(count)) leave(Outcome::out_of_stacks);

  ready_.clear();
  barrier_.reset(count - first);
  votes_ = 0;
  uint3 index = threadIdx;
  for (unsigned number = first / lanes; number * lanes < count; ++number) {
    const unsigned begin = std::max(number * lanes, first);
    const unsigned end = std::min((number + 1) * lanes, count);
    Wave& wave = waves_[number];
    wave.meeting.reset(end - begin);
    wave.exchanges[wave.filling].present = 0;
    for (unsigned rank = begin; rank < end; ++rank, index = next_index(index, size)) {
      threads_[rank] = {nullptr, nullptr, index, static_cast<std::uint16_t>(number),
                        static_cast<std::uint16_t>(rank - number * lanes)};
      ready_.push(threads_[rank]);
    }
  }
  running_ = &ready_.pop();
  threads_take_turns = true;
}

int Block::meet_block(bool vote) {
  if (running_ == nullptr) start_taking_turns();
  votes_ += vote ? 1 : 0;
  barrier_.arrive(*running_);
  release_barrier_if_complete();
  switch_to_next();
  return last_barrier_votes_;
}

const WaveExchange& Block::meet_wave(std::uint64_t value) {
  if (running_ == nullptr) start_taking_turns();
  Wave& wave = waves_[running_->wave];
  WaveExchange& exchange = wave.exchanges[wave.filling];
  exchange.values[running_->lane] = value;
  exchange.present |= std::uint64_t{1} << running_->lane;
  wave.meeting.arrive(*running_);
  release_wave_if_complete(wave);
  switch_to_next();
  return exchange;
}

void Block::after_atomic(bool was_poll) {
  only_polled_ = only_polled_ && was_poll;
  if (++atomics_ % atomics_per_turn != 0) return;

  if (!std::exchange(only_polled_, true)) {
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
  ready_.push(*running_);
  switch_to_next();
}

/// A thread that has returned no longer counts, so it may be the last that the others waited for.
void Block::retire_running_thread() {
  Wave& wave = waves_[running_->wave];
  wave.meeting.remove_member();
  barrier_.remove_member();
  if (barrier_.members() == 0) leave(Outcome::finished);
  release_wave_if_complete(wave);
  release_barrier_if_complete();
  switch_to_next();
}

void Block::release_barrier_if_complete() {
  if (barrier_.release_into(ready_)) last_barrier_votes_ = std::exchange(votes_, 0);
}

void Block::release_wave_if_complete(Wave& wave) {
  if (!wave.meeting.release_into(ready_)) return;
  wave.filling ^= 1;
  wave.exchanges[wave.filling].present = 0;
}

void Block::switch_to_next() {
  if (ready_.empty()) leave(Outcome::deadlocked);
  Thread& previous = *running_;
  Thread& next = ready_.pop();
  if (&next == &previous) return;
  running_ = &next;
  threadIdx = next.index;
  if (next.context != nullptr) {
    // Unlike jump_fcontext this ends in a return, which keeps the CPU's return predictor in step.
    ontop_fcontext(next.context, &previous.context, save_context);
  } else {
    char* const stack = stacks_.top(static_cast<unsigned>(&next - threads_.data()));
    jump_fcontext(make_fcontext(stack, FiberStacks::stack_bytes, fiber_main), &previous.context);
  }
}

void Block::leave(Outcome outcome) {
  outcome_ = outcome;
  jump_fcontext(worker_context_, nullptr);
  __builtin_unreachable();
}

int meet_block(bool vote) noexcept { return current_block->meet_block(vote); }

const WaveExchange& meet_wave(std::uint64_t value) noexcept {
  return current_block->meet_wave(value);
}

void after_atomic(bool was_poll) noexcept {
  if (current_block != nullptr) current_block->after_atomic(was_poll);
}

}  // namespace hipladder::cpu
