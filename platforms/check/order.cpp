// A fence followed by an atomic write *publishes* what came before the fence. An atomic read of
// that address *acquires* it. Vector clocks would be exact, but grow with the grid. Here a thread
// keeps one time, and knows all that was published by then, on any address. That can hide a race,
// but cannot invent one.
#include "order.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <vector>

#include "buffers.hpp"

namespace hipladder::checker {

Clock clock;
Time lanes_met[cpu::max_block_threads][64];

namespace {

/// A fence that no atomic write has followed yet. It covers what its thread had seen.
struct Fence {
  unsigned rank;
  Scope scope;
  Time time;
  Time wave_time;
  Time barrier_time;
};

struct Publication {
  Time covers_before;
  Time published;
};

// Whose accesses a publication covers: a thread's, by its rank, or a group's.
constexpr unsigned first_wave_group = cpu::max_block_threads;
constexpr unsigned block_group = first_wave_group + max_waves;

struct History {
  std::vector<Time> block_starts;
  std::uint64_t blocks_forgotten = 0;
  std::unordered_map<std::uint64_t, std::vector<Publication>> publications;
  std::unordered_map<Address, Time> released;
  Time last_fence = 0;

  // Of the running block.
  std::vector<Fence> fences;
  Time last_publication = 0;
  Time block_acquired = 0;
  Time any_thread_acquired = 0;
  std::array<Time, max_waves> wave_acquired{};
  std::array<Time, max_waves> any_lane_acquired{};
  std::array<Time, max_waves> wave_fenced{};
};

History& history() { return lasting<History>(); }

Time tick() {
  // Out of times in the middle of a block: the rest of it goes unchecked for races.
  if (clock.now == Access::last_time) return clock.launch = clock.block = Access::last_time + 1;
  return ++clock.now;
}

/// Whether `thread` has met the thread `rank` of its block since `time`.
bool has_met_since(const Thread& thread, unsigned rank, Time time) {
  return distance(Access(time, rank), 0, thread) == 0;
}

Time acquired_by(const Thread& thread) {
  return std::max(
      {thread.acquired, history().wave_acquired[thread.wave], history().block_acquired});
}

std::uint64_t key_of(Time block, unsigned group, Scope scope) {
  return std::uint64_t{block} << 32 | group << 1 | static_cast<unsigned>(scope);
}

void publish(const Fence& fence) {
  const std::pair<unsigned, Time> groups[] = {
      {fence.rank, fence.time},
      {first_wave_group + (fence.rank >> clock.lane_bits), fence.wave_time},
      {block_group, fence.barrier_time}};
  for (const auto& [group, covers_before] : groups) {
    if (covers_before <= clock.block) continue;
    auto& list = history().publications[key_of(clock.block, group, fence.scope)];
    if (list.empty() || list.back().covers_before < covers_before) {
      list.push_back({covers_before, clock.now});
    }
  }
  history().last_publication = clock.now;
}

bool was_published(Access access, Time block, Scope scope, Time deadline) {
  for (const unsigned group :
       {block_group, first_wave_group + (access.rank() >> clock.lane_bits), access.rank()}) {
    const auto found = history().publications.find(key_of(block, group, scope));
    if (found == history().publications.end()) continue;
    const auto first = std::partition_point(
        found->second.begin(), found->second.end(),
        [&](const Publication& publication) { return publication.covers_before <= access.time(); });
    if (first != found->second.end() && first->published <= deadline) return true;
  }
  return false;
}

std::size_t index_of_block(Access access) {
  const std::vector<Time>& starts = history().block_starts;
  return std::upper_bound(starts.begin(), starts.end(), access.time()) - starts.begin() - 1;
}

/// From here on, every access so far happens before every new one.
void start_afresh(Time rewind_after) {
  History& past = history();
  if (clock.now > rewind_after) {
    forget_all_accesses();
    std::memset(lanes_met, 0, sizeof lanes_met);
    clock.some_lanes_met = past.last_fence = 0;
    clock.now = 1;
  }
  clock.launch = tick();
  past.blocks_forgotten += past.block_starts.size();
  past.block_starts.clear();
  if (!past.released.empty()) {
    past.publications.clear();
    past.released.clear();
  }
}

}  // namespace

bool precedes(Access earlier, const Thread& thread) {
  const Time time = earlier.time();
  if (distance(earlier, clock.launch, thread) == 0) return true;
  const bool same_block = time >= clock.block;
  const Time acquired = acquired_by(thread);
  if (acquired <= time) return false;
  const Time block = history().block_starts[index_of_block(earlier)];
  return was_published(earlier, block, Scope::device, acquired) ||
         (same_block && was_published(earlier, block, Scope::block, acquired));
}

bool has_acquired_since(const Thread& thread, Time time) { return acquired_by(thread) >= time; }

bool has_fenced_since(Time time) { return history().last_fence >= time; }

std::uint64_t block_rank_of(Access access) {
  return history().blocks_forgotten + index_of_block(access);
}

void order_launch(int wave_size) {
  clock.lane_bits = __builtin_ctz(wave_size);
  start_afresh(Access::last_time / 8);  // Rewinding between launches loses nothing.
  history().blocks_forgotten = 0;
}

void order_block() {
  if (clock.now > Access::last_time / 4 * 3) start_afresh(0);
  History& past = history();
  clock.block = clock.barrier = tick();
  clock.wave.fill(0);
  clock.has_wave_barrier = false;
  past.block_starts.push_back(clock.block);
  past.fences.clear();
  past.last_publication = past.block_acquired = past.any_thread_acquired = 0;
  past.wave_acquired.fill(0);
  past.any_lane_acquired.fill(0);
  past.wave_fenced.fill(0);
}

void order_barrier() {
  clock.barrier = tick();
  clock.has_wave_barrier = false;
  history().block_acquired = history().any_thread_acquired;
}

void order_wave(unsigned wave, std::uint64_t lanes, bool whole, bool is_barrier) {
  History& past = history();
  past.wave_acquired[wave] = past.any_lane_acquired[wave];
  if (!is_barrier && past.wave_fenced[wave] <= std::max(clock.barrier, clock.wave[wave])) return;
  const Time time = tick();
  clock.has_wave_barrier = true;
  if (whole) {
    clock.wave[wave] = time;
    return;
  }
  clock.some_lanes_met = time;
  std::array<Time, 64> seen{};  // By any of them, and so now by all.
  for (std::uint64_t rest = lanes; rest != 0; rest &= rest - 1) {
    const unsigned rank = (wave << clock.lane_bits) + __builtin_ctzll(rest);
    for (unsigned lane = 0; lane < 64; ++lane)
      seen[lane] = std::max(seen[lane], lanes_met[rank][lane]);
    seen[rank % 64] = time;
  }
  for (std::uint64_t rest = lanes; rest != 0; rest &= rest - 1) {
    std::copy(seen.begin(), seen.end(),
              lanes_met[(wave << clock.lane_bits) + __builtin_ctzll(rest)]);
  }
}

void order_fence(Thread& thread, Scope scope) {
  std::vector<Fence>& fences = history().fences;
  // A loop that polls with a fence must not pile them up.
  if (!fences.empty() && fences.back().rank == thread.rank && fences.back().scope == scope &&
      fences.back().time >= std::max(clock.barrier, clock.wave[thread.wave])) {
    fences.pop_back();
  }
  fences.push_back({thread.rank, scope, tick(), clock.wave[thread.wave], clock.barrier});
  thread.stamp = Access(clock.now, thread.rank);
  thread.fenced = true;
  history().last_fence = history().wave_fenced[thread.wave] = clock.now;
}

void order_atomic_read(Thread& thread, Address address) {
  History& past = history();
  if (past.released.empty()) return;
  const auto found = past.released.find(address);
  if (found == past.released.end()) return;
  for (Time* acquired :
       {&thread.acquired, &past.any_lane_acquired[thread.wave], &past.any_thread_acquired}) {
    *acquired = std::max(*acquired, found->second);
  }
}

void order_atomic_write(Thread& thread, Address address) {
  History& past = history();
  const auto publish_if_seen = [&](const Fence& fence) {
    const bool seen = has_met_since(thread, fence.rank, fence.time);
    if (seen) publish(fence);
    return seen;
  };
  past.fences.erase(std::remove_if(past.fences.begin(), past.fences.end(), publish_if_seen),
                    past.fences.end());
  if (const Time known = std::max(past.last_publication, acquired_by(thread))) {
    Time& released = past.released[address];
    released = std::max(released, known);
  }
}

}  // namespace hipladder::checker
