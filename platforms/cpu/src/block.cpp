#include "block.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <utility>

#include "checker.hpp"

namespace hipladder::cpu {
namespace {

/// Fewer would switch waves that are doing honest work; more would prolong each turn of a spin.
constexpr unsigned polls_per_turn = 16;

constexpr Failure race_out_of_step{
    hipErrorNotSupported,
    "lanes race on shared memory in a function that is recursive or called through a pointer, "
    "where they cannot run in step here; hipcheck names the lines"};

constexpr std::size_t round_up(std::size_t number, std::size_t unit) {
  return (number + unit - 1) / unit * unit;
}

bool holds(Table<char> memory, const void* address) {
  return reinterpret_cast<Size>(address) - reinterpret_cast<Size>(memory.items) < memory.size;
}

constexpr Lanes lowest_lanes(unsigned count) { return ~Lanes{0} >> (64 - count); }

}  // namespace

void report(const Launch& launch, const Failure& failure) {
  if (failure.cause == nullptr) return;
  std::fprintf(stderr, "hipladder: kernel %s, block (%u, %u, %u): %s\n", launch.kernel->name,
               blockIdx.x, blockIdx.y, blockIdx.z, failure.cause);
}

bool Block::prepare(const Launch& launch) {
  launch_ = &launch;
  dispatch.packet = launch.packet;
  dispatch.hidden = launch.hidden;
  dispatch.wave_size = launch.device->wave_size;
  dispatch.device = launch.device->number;
  dispatch.arguments = launch.arguments.get();
  dispatch.shared = shared_ + max_shared_bytes;
  shared_memory = {dispatch.shared, 2 * max_shared_bytes};
  dispatch.dynamic_shared =
      dispatch.shared + round_up(launch.kernel->shared_bytes, memory_alignment);

  const std::size_t bytes = round_up(
      round_up(launch.block_threads(), frame_group) * launch.kernel->frame_bytes, memory_alignment);
  if (bytes <= frames_bytes_) return true;
  frames_.reset(static_cast<char*>(std::aligned_alloc(memory_alignment, bytes)));
  frames_bytes_ = frames_ ? bytes : 0;
  return frames_ != nullptr;
}

void Block::start(Size rank) {
  const uint3 index = index_at(rank, launch_->grid);
  std::memcpy(dispatch.block, &index, sizeof index);
  // HSA's grid need not be whole blocks.
  const auto threads_along = [&](unsigned axis) {
    const unsigned whole = dispatch.packet.threads[axis];
    return std::min(whole, dispatch.packet.work_items[axis] - dispatch.block[axis] * whole);
  };
  const uint3 shape{threads_along(0), threads_along(1), threads_along(2)};
  threads_ = shape.x * shape.y * shape.z;
  if (shape.x != shape_.x || shape.y != shape_.y || shape.z != shape_.z) {
    shape_ = shape;
    for (unsigned thread = 0; thread < threads_; ++thread)
      indices_[thread] = index_at(thread, shape_);
  }
  wave_count_ = (threads_ + dispatch.wave_size - 1) / dispatch.wave_size;
  for (unsigned wave = 0; wave < wave_count_; ++wave) {
    const unsigned left = threads_ - wave * dispatch.wave_size;
    waves_[wave].start(lowest_lanes(std::min(left, dispatch.wave_size)));
    waves_[wave].has_passed_barrier = false;
  }
}

Block::Outcome Block::run(bool frees_lanes) {
  blockIdx = {dispatch.block[0], dispatch.block[1], dispatch.block[2]};
  blockDim = launch_->block;
  gridDim = launch_->grid;
  warpSize = static_cast<int>(dispatch.wave_size);
  hipladder_block = this;
  stack_top_ = static_cast<const char*>(__builtin_frame_address(0));
  volatile Outcome outcome = Outcome::failed;
  if (setjmp(way_out_) == 0) outcome = schedule(frees_lanes);
  hipladder_block = nullptr;
  return outcome;
}

void Block::leave(Failure failure) {
  failure_ = failure;
  std::longjmp(way_out_, 1);
}

bool Block::is_private(const void* address) const {
  const auto* const bottom = static_cast<const char*>(__builtin_frame_address(0));
  return holds(frames(), address) ||
         holds({bottom, static_cast<Size>(stack_top_ - bottom)}, address);
}

void Block::touch(const char* address, Size bytes, bool writes) {
  const Size first = reinterpret_cast<Size>(address) - reinterpret_cast<Size>(dispatch.shared);
  if (first >= max_shared_bytes) return;
  stamps_.resize(max_shared_bytes);
  const Size own = turn_ * max_block_threads + hipladder_rank;
  const auto is_neighbours = [&](Size stamp) {
    return stamp != own && stamp / dispatch.wave_size == own / dispatch.wave_size;
  };
  for (Size byte = first; byte < std::min(first + bytes, max_shared_bytes); ++byte) {
    auto& [reader, writer] = stamps_[byte];
    if (is_neighbours(writer) || (writes && is_neighbours(reader))) leave(race_out_of_step);
    if (!is_neighbours(reader) || writes) (writes ? writer : reader) = own;
  }
}

Block::Outcome Block::schedule(bool frees_lanes) {
  ++turn_;
  if (launch_->kernel->places.size == 1 && !checker::enabled) {  // It never waits.
    for (unsigned rank = 0; rank < threads_; rank += shape_.x) run_stretch(0, rank, shape_.x);
    return Outcome::finished;
  }
  polls_ = exchange.has_progressed = 0;
  while (polls_ < 4 * polls_per_turn * wave_count_) {
    bool can_go_on = false;
    for (unsigned wave = 0; wave < wave_count_; ++wave)
      can_go_on |= advance(waves_[is_reversed ? wave_count_ - 1 - wave : wave], frees_lanes);
    if (can_go_on) continue;
    const auto has_returned = [](const Wave& wave) { return wave.has_returned(); };
    if (std::all_of(waves().begin(), waves().end(), has_returned)) return Outcome::finished;
    if (release_barrier()) return Outcome::at_grid;
  }
  return exchange.has_progressed != 0 ? Outcome::polling : Outcome::stuck;
}

/// Returns whether the wave could go on at once.
bool Block::advance(Wave& wave, bool frees_lanes) {
  Lanes moved = 0;
  for (const unsigned end_of_turn = polls_ + polls_per_turn; polls_ < end_of_turn;) {
    if (wave.has_returned()) return false;
    const auto [place, lanes] = wave.next(places(), &exchange.masks[first_rank(wave)]);
    const Wait wait = places()[place].wait;
    if (is_barrier(wait)) {
      if (!std::exchange(wave.has_passed_barrier, false)) return false;
    } else if (wait >= Wait::wave_barrier) {
      exchange_offers(wave, lanes, wait == Wait::votes);
      if constexpr (checker::enabled)
        checker::note_lanes_met(first_rank(wave), lanes, places()[place]);
    } else if (wait == Wait::poll) {
      ++polls_;
    }
    resume(wave, lanes);
    moved |= lanes;
  }
  if (!frees_lanes) return true;
  for (const auto& [place, lanes] : wave) {
    if ((lanes & moved) != 0 || places()[place].wait >= Wait::wave_barrier) continue;
    if constexpr (checker::enabled) checker::note_freed_lanes(first_rank(wave), lanes);
    resume(wave, lanes);
    break;
  }
  return true;
}

void Block::exchange_offers(const Wave& wave, Lanes lanes, bool counts_votes) {
  const unsigned* const offered = &exchange.offered[first_rank(wave)];
  exchange.present = lanes;
  if (counts_votes) {
    Lanes votes = 0;
    for (unsigned lane = 0; lane < dispatch.wave_size; ++lane)
      votes |= Lanes{offered[lane] != 0} << lane;
    exchange.votes = votes & lanes;
    return;
  }
  constexpr std::size_t half = sizeof exchange.met / 2;
  std::memcpy(exchange.met, offered, half);
  dispatch.wave_size == 64 ? std::memcpy(exchange.met + 32, offered + 32, half)
                           : std::memset(exchange.met + 32, 0, half);
  for (Lanes absent = lowest_lanes(dispatch.wave_size) & ~lanes; absent != 0; absent &= absent - 1)
    exchange.met[first_lane(absent)] = 0;
}

/// Runs each of `lanes` up to its next wait.
void Block::resume(Wave& wave, Lanes lanes) {
  ++turn_;
  const unsigned base = first_rank(wave);
  Wave::Group groups[64];
  const Wave::Group* const end = wave.take(lanes, groups);
  for (const Wave::Group* group = groups; group != end; ++group) {
    for (Lanes rest = group->lanes; rest != 0;) {
      unsigned first = first_lane(rest);
      if (checker::enabled && is_reversed) {
        first = 63 - __builtin_clzll(rest);
        while (first > 0 && (rest >> (first - 1) & 1) != 0 && indices_[base + first].x > 0) --first;
      }
      const Lanes neighbours = rest & ~(rest + (Lanes{1} << first)) & ~Lanes{0} << first;
      const unsigned count = std::min<unsigned>(64 - __builtin_clzll(neighbours) - first,
                                                shape_.x - indices_[base + first].x);
      const Lanes stretch_lanes = lowest_lanes(count) << first;
      rest &= ~stretch_lanes;

      const Stops stops = run_stretch(group->place, base + first, count);
      if (stops.in_every == stops.in_any) {
        wave.add({stops.in_any, stretch_lanes});
        continue;
      }
      const unsigned* const stopped_at = &exchange.places[base];
      for (Lanes left = stretch_lanes; left != 0;) {
        Wave::Group together{stopped_at[first_lane(left)], 0};
        for (unsigned lane = first_lane(left); lane < first + count; ++lane)
          together.lanes |= Lanes{stopped_at[lane] == together.place} << lane;
        wave.add(together);
        left &= ~together.lanes;
      }
    }
  }
}

Stops Block::run_stretch(unsigned place, unsigned rank, unsigned count) {
  const Kernel& kernel = *launch_->kernel;
  const uint3 index = indices_[rank];
  stretch = {place, rank, count, index.x, index.y, index.z};
  char* const frames = frames_.get() + (rank - rank % frame_group) * kernel.frame_bytes;
  if constexpr (checker::enabled) return checker::run_stretch(kernel, *this, frames);
  return kernel.run(this, frames);
}

/// As on AMD's GPUs, a barrier counts waves, and none that has returned. Returns whether it is the
/// grid's.
bool Block::release_barrier() {
  bool is_grids = false;
  exchange.block_votes = 0;
  for (unsigned i = 0; i < wave_count_; ++i) {
    Wave& wave = waves_[i];
    if (wave.has_returned()) continue;
    wave.has_passed_barrier = true;
    const auto [place, lanes] = wave.next(places(), &exchange.masks[first_rank(wave)]);
    is_grids |= places()[place].wait == Wait::grid;
    if (places()[place].wait != Wait::block_votes) continue;
    for (Lanes rest = lanes; rest != 0; rest &= rest - 1)
      exchange.block_votes += exchange.offered[first_rank(wave) + first_lane(rest)];
  }
  if constexpr (checker::enabled) checker::note_barrier();
  return is_grids;
}

}  // namespace hipladder::cpu

extern "C" {

[[noreturn]] void __hipladder_refuse(const char* what) {
  hipladder::cpu::Block::current()->leave({hipErrorNotSupported, what});
}

/// HIP ends the process, where HSA stops the queue. Only its packets have a header.
[[noreturn]] void __hipladder_trap() {
  hipladder::cpu::Block& block = *hipladder::cpu::Block::current();
  if (block.dispatch.packet.header == 0) __builtin_trap();
  block.leave({hipErrorLaunchFailure, "a thread has trapped"});
}

void __hipladder_callee(const hipladder::cpu::Size* function) {
  using namespace hipladder;
  cpu::Size mark = 0;
  if (function != nullptr) __builtin_memcpy(&mark, function - 1, sizeof mark);
  if (mark == cpu::device_function_mark) return;
  if constexpr (checker::enabled) checker::note_call_of_host();
  cpu::Block::current()->leave(
      {hipErrorIllegalAddress,
       checker::enabled ? nullptr : "a call through a pointer or vtable that is not the device's"});
}

void __hipladder_touch(const char* address, hipladder::cpu::Size bytes, int writes) {
  hipladder::cpu::Block::current()->touch(address, bytes, writes != 0);
}

bool __hipladder_is_shared(const void* address) {
  return hipladder::cpu::holds(hipladder::cpu::Block::current()->shared_memory, address);
}

bool __hipladder_is_private(const void* address) {
  return hipladder::cpu::Block::current()->is_private(address);
}

long long __hipladder_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}
}
