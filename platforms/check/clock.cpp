#include "clock.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "buffers.hpp"

namespace hipladder::checker {

Clock clock;
Time lanes_met[cpu::max_block_threads][64];

namespace {

/// The launch's blocks, in the order in which they ran.
struct StartedBlocks {
  std::vector<Time> starts;
  std::vector<std::uint64_t> ranks;
};

StartedBlocks& blocks() { return lasting<StartedBlocks>(); }

std::size_t index_of_block(Access access) {
  const std::vector<Time>& starts = blocks().starts;
  return std::upper_bound(starts.begin(), starts.end(), access.time()) - starts.begin() - 1;
}

}  // namespace

std::uint64_t block_rank_of(Access access) { return blocks().ranks[index_of_block(access)]; }

Time block_start_of(Access access) { return blocks().starts[index_of_block(access)]; }

Time tick() {
  // Out of times in the middle of a block: the rest of it goes unchecked for races.
  if (clock.now == Access::last_time) return clock.launch = clock.block = Access::last_time + 1;
  return ++clock.now;
}

bool restart_clock(Time rewind_after) {
  const bool rewinds = clock.now > rewind_after;
  if (rewinds) {
    forget_all_accesses();
    std::memset(lanes_met, 0, sizeof lanes_met);
    clock.some_lanes_met = 0;
    clock.now = 1;
  }
  clock.launch = tick();
  blocks().starts.clear();
  blocks().ranks.clear();
  return rewinds;
}

void clock_block(std::uint64_t rank) {
  clock.block = clock.barrier = tick();
  clock.wave.fill(0);
  clock.has_wave_barrier = false;
  blocks().starts.push_back(clock.block);
  blocks().ranks.push_back(rank);
}

void clock_barrier() {
  clock.barrier = tick();
  clock.has_wave_barrier = false;
}

void clock_wave(unsigned wave, cpu::Lanes lanes, bool whole) {
  const Time time = tick();
  clock.has_wave_barrier = true;
  if (whole) {
    clock.wave[wave] = time;
    return;
  }
  clock.some_lanes_met = time;
  std::array<Time, 64> seen{};  // By any of them, and so now by all.
  for_each_rank(wave, lanes, [&](unsigned rank) {
    for (unsigned lane = 0; lane < 64; ++lane)
      seen[lane] = std::max(seen[lane], lanes_met[rank][lane]);
    seen[rank % 64] = time;
  });
  for_each_rank(wave, lanes,
                [&](unsigned rank) { std::copy(seen.begin(), seen.end(), lanes_met[rank]); });
}

}  // namespace hipladder::checker
