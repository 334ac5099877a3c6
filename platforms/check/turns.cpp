#include "turns.hpp"

#include "diagnoses.hpp"
#include "launch.hpp"
#include "order.hpp"
#include "platforms/cpu/src/checker.hpp"
#include "profile.hpp"
#include "report.hpp"
#include "skipped_barrier.hpp"
#include "source.hpp"
#include "spins.hpp"
#include "watchdog.hpp"

namespace hipladder::checker {
namespace {

/// Threads that are out of step may loop for ever, and their bug has been reported by then.
constexpr unsigned divergences_until_stuck = 1U << 15;

/// Of the running block.
struct Watch {
  WatchedBlock* block = nullptr;
  const Thread* current = nullptr;
  unsigned thread_count = 0;
  unsigned divergences = 0;
  Barrier barrier{};
} watch;

void count_divergence() {
  if (++watch.divergences == divergences_until_stuck && has_reported(Kind::divergence)) {
    stop_kernel(hipErrorLaunchFailure);
  }
}

/// On AMD's GPUs a mask must name just the lanes that call with it. CUDA's may name those that
/// have returned, and with 64 lanes it has a report of its own.
void compare_masks(Thread* threads, cpu::Lanes lanes, bool is_cuda) {
  if (is_cuda && warpSize == 64) {
    if (lanes >> 32 != 0 && *threads[cpu::first_lane(lanes)].mask >> 32 == 0)
      report_narrow_mask(threads[32 + cpu::first_lane(lanes >> 32)]);
    return;
  }
  cpu::Lanes expected = ~0ULL >> (64 - warpSize);
  const auto for_each_in = [&](cpu::Lanes some, auto visit) {
    for (; some != 0; some &= some - 1) visit(threads[cpu::first_lane(some)], some & -some);
  };
  if (is_cuda) {
    expected = lanes_of(threads->wave);
    for_each_in(expected, [&](Thread& thread, cpu::Lanes bit) {
      expected &= thread.has_returned ? ~bit : ~0ULL;
    });
  }
  for (cpu::Lanes left = lanes; left != 0;) {
    const cpu::Lanes mask = threads[cpu::first_lane(left)].mask.value_or(~0ULL) & expected;
    cpu::Lanes callers = 0;
    for_each_in(left, [&](Thread& thread, cpu::Lanes bit) {
      callers |= (thread.mask.value_or(~0ULL) & expected) == mask ? bit : 0;
    });
    if (callers != mask) report_wrong_mask(threads[cpu::first_lane(left)], callers);
    left &= ~callers;
  }
}

}  // namespace

cpu::Lanes lanes_of(unsigned wave) {
  return ~0ULL >> (64 - std::min<unsigned>(warpSize, watch.thread_count - wave * warpSize));
}

const Thread* current_thread() {
  return cpu::Block::current() != nullptr ? watch.current : nullptr;
}

Barrier last_barrier() { return watch.barrier; }

cpu::Block::Outcome WatchedBlock::run(bool may_give_way) {
  using Outcome = cpu::Block::Outcome;
  watch = {this, nullptr, scheduler.threads(), 0};
  note_activity();
  bool frees_lanes = false;
  Outcome outcome = Outcome::polling;
  while (outcome >= Outcome::polling) {
    if (outcome == Outcome::polling) fruitless_polls = 0;
    if (may_give_way && fruitless_polls > polls_until_suspended) break;
    frees_lanes |= fruitless_polls > polls_until_freed;
    outcome = scheduler.run(frees_lanes);
  }
  running = nullptr;
  for (unsigned wave = 0; wave * warpSize < watch.thread_count; ++wave) end_profile_requests(wave);
  return outcome;
}

cpu::Stops run_stretch(const cpu::Kernel& kernel, cpu::BlockState& block, char* frames) {
  cpu::Stops stops{~0U, 0};
  cpu::BlockState::Stretch& one = block.stretch;
  unsigned left = std::exchange(one.count, 1);
  const unsigned step = watch.block->scheduler.is_reversed ? ~0U : 1;
  if (step != 1) {
    one.rank += left - 1;
    one.x += left - 1;
  }
  for (; left > 0; --left, one.rank += step, one.x += step) {
    Thread& thread = watch.block->threads[one.rank];
    if (one.place == 0) {
      static_cast<Progress&>(thread) = {};
      if (thread.signalled.bytes != 0) static_cast<Signals&>(thread) = {};
      thread.rank = one.rank;
      thread.wave = one.rank >> clock.lane_bits;
      thread.index = {one.x, one.y, one.z};
      thread.place = kernel.places.items;
    }
    thread.stamp = Access(clock.now, thread.rank);
    watch.current = running = &thread;
    const unsigned stop = kernel.run(&block, frames).in_any;
    running = nullptr;
    stops = {stops.in_every & stop, stops.in_any | stop};
    thread.place = &kernel.places.items[stop];
    if (stop != 0) continue;
    thread.has_returned = true;
    fruitless_polls = 0;
    note_activity();
  }
  watch.current = nullptr;
  return stops;
}

void note_barrier() {
  Thread* const begin = watch.block->threads.data();
  Thread* const end = begin + watch.thread_count;
  const Thread& first = *std::find_if(
      begin, end, [](const Thread& thread) { return cpu::is_barrier(thread.place->wait); });
  if (is_barrier_skipped(first.site)) return;
  const Thread* absent = nullptr;
  for (Thread* thread = begin; thread != end; ++thread) {
    if (absent == nullptr && thread->place->order != first.place->order) absent = thread;
    thread->fenced = false;
  }
  for (unsigned wave = 0; wave * warpSize < watch.thread_count; ++wave) end_profile_requests(wave);
  watch.barrier = {first.site, clock.now, first.site_orders};
  order_barrier(first.site_orders);
  if (absent == nullptr) return note_threads_in_step();
  report_divergent_barrier(first, *absent);
  count_divergence();
}

void note_lanes_met(unsigned first_rank, cpu::Lanes lanes, const cpu::Place& place) {
  Thread* const threads = &watch.block->threads[first_rank];
  const Thread& first = threads[cpu::first_lane(lanes)];
  for (cpu::Lanes rest = lanes; rest != 0; rest &= rest - 1) {
    Thread& thread = threads[cpu::first_lane(rest)];
    thread.mask = std::exchange(thread.next_mask, std::nullopt);
  }
  if (first.mask) compare_masks(threads, lanes, place.waits_for_mask != 0);
  const cpu::Wave& wave = watch.block->scheduler.waves().items[first.wave];
  if (std::all_of(wave.begin(), wave.end(),
                  [&](auto& group) { return (group.lanes & ~lanes) == 0; }))
    end_profile_requests(first.wave);
  if (place.wait != cpu::Wait::wave_barrier || !is_barrier_skipped(first.site, true))
    order_wave(first.wave, lanes, lanes == lanes_of(first.wave), first.site_orders);
}

void note_freed_lanes(unsigned first_rank, cpu::Lanes lanes) {
  for (; lanes != 0; lanes &= lanes - 1)
    watch.block->threads[first_rank + cpu::first_lane(lanes)].was_freed = true;
}

void check_sources(const Thread& thread, cpu::Lanes sources) {
  const cpu::Lanes missing = sources & ~hipladder_block->exchange.present & lanes_of(thread.wave);
  if (missing == 0) return;
  const Pause pause;
  if (is_in_rocprim(thread.site)) return;
  report_divergent_shuffle(thread,
                           position_in_block(thread.wave * warpSize + cpu::first_lane(missing)));
  count_divergence();
}

void stop_kernel(hipError_t error) { cpu::Block::current()->leave({error, nullptr}); }

}  // namespace hipladder::checker
