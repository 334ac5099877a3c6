// LLVM's memory model for AMD GPUs. A release gathers what its thread knows, an atomic write leaves
// that at its address, an atomic read observes it, and an acquire makes it known. All four must
// have a scope that covers both threads. Barriers with both their fences, which are all that most
// kernels use, only move the clock.
#include "order.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "buffers.hpp"
#include "knowledge.hpp"

namespace hipladder::checker {

namespace {

using cpu::Lanes;
using cpu::Scope;

constexpr Scope scopes[] = {Scope::wave, Scope::block, Scope::device};

struct ByScope : std::array<Knowledge, std::size(scopes)> {
  Knowledge& operator[](Scope scope) { return at(static_cast<unsigned>(scope)); }
};

/// What a thread has beyond the clock, or what a barrier has given to every thread of the block.
struct View {
  Knowledge known;
  ByScope released;
  Time fence = 0;  ///< Its own accesses before this are part of `released` too, in every scope.
  ByScope observed;
};

/// What a flag has for the readers in one wave, in one block, or anywhere.
struct Publication {
  std::uint64_t readers;
  Knowledge knowledge;
};

struct History {
  std::unordered_map<Address, std::vector<Publication>> flags;
  Time last_device_fence = 0;

  // Of the running block.
  Knowledge before_barrier;  ///< One node that all its threads can share.
  View common;
  std::array<View, cpu::max_block_threads> views;
  std::array<Lanes, max_waves> lanes_with_views{};
  bool has_views = false;
};

History& history() { return lasting<History>(); }

// A group is a thread, a wave or a block, and a block is known by its start.

std::uint64_t thread_group(Time block, unsigned rank) { return std::uint64_t{block} << 11 | rank; }

std::uint64_t group_around(Time block, unsigned rank, Scope scope) {
  const unsigned wave = scope == Scope::wave ? rank >> clock.lane_bits : max_waves;
  return scope == Scope::device ? 0 : thread_group(block, cpu::max_block_threads + wave);
}

/// The block once more, with a time for each thread. That is smaller than a group for each.
std::uint64_t threads_of(Time block) { return group_around(block, 0, Scope::block) + 1; }

bool covers(const Knowledge& knowledge, Access access) {
  if (knowledge.is_empty()) return false;
  const Time block = block_start_of(access);
  return access.time() < knowledge.of(threads_of(block), access.rank()) ||
         access.time() < knowledge.of(group_around(block, access.rank(), Scope::block)) ||
         access.time() < knowledge.of(thread_group(block, access.rank())) ||
         access.time() < knowledge.of(group_around(block, access.rank(), Scope::wave));
}

View& view_to_change(unsigned rank) {
  History& past = history();
  past.has_views = true;
  past.lanes_with_views[rank >> clock.lane_bits] |= Lanes{1} << rank % warpSize;
  return past.views[rank];
}

void drop_threads_views() {
  History& past = history();
  for (unsigned wave = 0; past.has_views && wave < max_waves; ++wave) {
    for_each_rank(wave, std::exchange(past.lanes_with_views[wave], 0),
                  [&](unsigned rank) { past.views[rank] = {}; });
  }
}

/// All that happens before the thread's next access, other than its own accesses.
Knowledge others_known_to(unsigned rank) {
  History& past = history();
  if (clock.barrier > past.before_barrier.of(group_around(clock.block, rank, Scope::block)) &&
      clock.barrier > clock.block)
    past.before_barrier = {group_around(clock.block, rank, Scope::block), clock.barrier};
  Knowledge all = clock.barrier > clock.block ? past.before_barrier : Knowledge();
  const Time wave_met = clock.wave[rank >> clock.lane_bits];
  if (wave_met > clock.barrier) all |= {group_around(clock.block, rank, Scope::wave), wave_met};
  const Time all_met = std::max(clock.barrier, wave_met);
  for (int lane = 0; clock.some_lanes_met > all_met && lane < warpSize; ++lane) {
    const unsigned other = rank - rank % warpSize + lane;
    const Time met = lanes_met[rank][other % 64];
    if (met > all_met) all |= {thread_group(clock.block, other), met};
  }
  return (all |= past.views[rank].known) |= past.common.known;
}

Knowledge all_known_to(unsigned rank, Time time) {
  return others_known_to(rank) |= {thread_group(clock.block, rank), time};
}

Time release(Thread& thread) {
  thread.stamp = Access(tick(), thread.rank);
  thread.fenced = true;
  return clock.now;
}

/// The thread's view, with its `fence` spelt out.
View& whole_view(unsigned rank) {
  View& view = history().views[rank];
  if (view.fence == 0) return view;
  // A narrower scope has all that the widest has, so the three can share its nodes.
  Knowledge& widest = view.released[Scope::device];
  widest |= {thread_group(clock.block, rank), std::exchange(view.fence, 0)};
  for (Knowledge& released : view.released) released |= widest;
  return view;
}

/// Any meeting pools what its threads have released and observed. So all may fence, and then one
/// may signal; or one may read a flag, and then all may fence. Both hold on AMD's GPUs.
void pool(View& all, View& one, Scope narrowest, bool orders) {
  for (const Scope scope : scopes) {
    if (scope < narrowest) continue;
    all.released[scope] |= one.released[scope];
    all.observed[scope] |= one.observed[scope];
  }
  if (!orders) {
    all.observed[narrowest] |= one.released[narrowest];
    return;
  }
  all.known |= one.known;
  for (const Scope scope : scopes) {
    if (scope <= narrowest) all.known |= one.observed[scope];
  }
}

void pool_in_wave(unsigned wave, Lanes lanes, bool orders) {
  History& past = history();
  if ((lanes & past.lanes_with_views[wave]) == 0) return;
  View all;
  for_each_rank(wave, lanes & past.lanes_with_views[wave],
                [&](unsigned rank) { pool(all, whole_view(rank), Scope::wave, orders); });
  for_each_rank(wave, lanes, [&](unsigned rank) {
    View& view = view_to_change(rank);
    view.released = all.released;
    view.observed = all.observed;
    if (orders) view.known = all.known;
  });
}

void start_afresh(Time rewind_after) {
  History& past = history();
  if (restart_clock(rewind_after)) {
    past.last_device_fence = 0;
    past.before_barrier = {};
  }
  if (!past.flags.empty()) past.flags = {};
}

}  // namespace

bool precedes(Access earlier, const Thread& thread) {
  return distance(earlier, clock.launch, thread) == 0 || covers(history().common.known, earlier) ||
         covers(history().views[thread.rank].known, earlier);
}

bool lacks_only_acquire(Access earlier, const Thread& thread) {
  const auto has_observed = [&](const View& view) {
    return std::any_of(view.observed.begin(), view.observed.end(),
                       [&](const Knowledge& knowledge) { return covers(knowledge, earlier); });
  };
  return has_observed(history().common) || has_observed(history().views[thread.rank]);
}

bool has_fenced_since(Time time) { return history().last_device_fence >= time; }

void order_launch(int wave_size) {
  drop_threads_views();
  clock.lane_bits = __builtin_ctz(wave_size);
  start_afresh(Access::last_time / 8);  // Rewinding between launches loses nothing.
}

void order_block(std::uint64_t rank) {
  if (clock.now > Access::last_time / 4 * 3) start_afresh(0);
  History& past = history();
  clock_block(rank);
  drop_threads_views();
  if (std::exchange(past.has_views, false)) past.common = {};
}

std::function<void()> order_suspension(unsigned threads) {
  const Time time = tick();
  std::vector<View> views;
  for (unsigned rank = 0; rank < threads; ++rank)
    views.emplace_back(whole_view(rank)).known = all_known_to(rank, time);
  return [views, common = history().common] {
    history().common = common;
    for (unsigned rank = 0; rank < views.size(); ++rank) view_to_change(rank) = views[rank];
  };
}

void order_barrier(bool orders) {
  History& past = history();
  std::vector<Time> fences;
  for (unsigned wave = 0; past.has_views && wave < max_waves; ++wave) {
    if (!orders) pool_in_wave(wave, ~Lanes{0} >> (64 - warpSize), false);
    for_each_rank(wave, past.lanes_with_views[wave], [&](unsigned rank) {
      pool(past.common, past.views[rank], Scope::block, orders);
      if (past.views[rank].fence == 0) return;
      fences.resize(rank + 1);
      fences[rank] = past.views[rank].fence;
    });
  }
  if (!fences.empty())
    past.common.released[Scope::device] |= {threads_of(clock.block), std::move(fences)};
  if (!orders) {
    tick();
    return;
  }
  past.common.known |= past.common.observed[Scope::block];
  drop_threads_views();
  clock_barrier();
}

void order_wave(unsigned wave, Lanes lanes, bool whole, bool orders) {
  pool_in_wave(wave, lanes, orders);
  if (orders) clock_wave(wave, lanes, whole);
}

void order_fence(Thread& thread, cpu::Ordering fence) {
  View& view = view_to_change(thread.rank);
  for (const Scope scope : scopes) {
    if (fence.acquires && scope <= fence.scope)
      (view.known |= view.observed[scope]) |= history().common.observed[scope];
  }
  if (fence.releases) {
    const bool is_widest = fence.scope == Scope::device;
    const Time time = release(thread);
    const Knowledge all =
        is_widest ? others_known_to(thread.rank) : all_known_to(thread.rank, time);
    for (const Scope scope : scopes) {
      if (scope <= fence.scope) view.released[scope] |= all;
    }
    if (is_widest) view.fence = time;
  }
  if (fence.scope == Scope::device) history().last_device_fence = clock.now;
}

void order_atomic_read(const Thread& thread, Address address, cpu::Ordering atomic) {
  History& past = history();
  if (atomic.acquires && atomic.scope == Scope::device) past.last_device_fence = clock.now;
  if (past.flags.empty()) return;
  const auto flag = past.flags.find(address);
  if (flag == past.flags.end()) return;
  View& view = view_to_change(thread.rank);
  for (const auto& [readers, knowledge] : flag->second) {
    for (const Scope scope : scopes) {
      if (scope <= atomic.scope && readers == group_around(clock.block, thread.rank, scope))
        (atomic.acquires ? view.known : view.observed[scope]) |= knowledge;
    }
  }
}

void order_atomic_write(Thread& thread, Address address, cpu::Ordering atomic) {
  History& past = history();
  // An update passes on what the writes before it have published, and a store does not.
  if (!atomic.is_update && !past.flags.empty()) past.flags.erase(address);
  if (!past.has_views && !atomic.releases) return;
  const Knowledge own = atomic.releases ? all_known_to(thread.rank, release(thread)) : Knowledge();
  View& view = whole_view(thread.rank);
  if (atomic.releases && atomic.scope == Scope::device) past.last_device_fence = clock.now;
  for (const Scope scope : scopes) {
    Knowledge released = own;
    (released |= view.released[scope]) |= past.common.released[scope];
    if (scope > atomic.scope || released.is_empty()) continue;
    const std::uint64_t readers = group_around(clock.block, thread.rank, scope);
    std::vector<Publication>& flag = past.flags[address];
    auto place = std::find_if(flag.begin(), flag.end(),
                              [&](const Publication& other) { return other.readers == readers; });
    if (place == flag.end()) {
      const auto is_stale = [](const Publication& other) {
        return other.readers != 0 && other.readers < thread_group(clock.block, 0);
      };
      flag.erase(std::remove_if(flag.begin(), flag.end(), is_stale), flag.end());
      place = flag.insert(flag.end(), {readers, {}});
    }
    place->knowledge |= released;
  }
}

}  // namespace hipladder::checker
