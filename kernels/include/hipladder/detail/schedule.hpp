// Groups the passes of a tile into steps, at compile time. A step runs in one layout, all in
// registers; between two steps lies one trip through shared memory.
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/detail/layout.hpp>
#include <hipladder/network.hpp>

#include <initializer_list>

namespace hipladder::detail {

struct Step {
  unsigned slot_mask = 0;
  unsigned mirror_bit = 0;
  unsigned first_pass = 0;
  unsigned end_pass = 0;
};

/// Passes over the bits of a tile, with at most one flip among them, and their steps.
struct Schedule {
  static constexpr unsigned capacity = 20;

  network::Pass passes[capacity] = {};
  unsigned pass_count = 0;
  Step steps[capacity] = {};
  unsigned step_count = 0;

  /// Adds passes over bits [low, top), from the top down.
  constexpr void add_passes(unsigned top, unsigned low, bool opens_with_flip) {
    for (unsigned bit = top; bit-- > low;) {
      passes[pass_count++] = {bit, opens_with_flip && bit + 1 == top};
    }
  }

  constexpr void add_step(Step step) { steps[step_count++] = step; }
  [[nodiscard]] constexpr unsigned next_pass() const {
    return step_count == 0 ? 0 : steps[step_count - 1].end_pass;
  }
};

/// The step that takes as many of the next passes as fit. Its slots include the bits in `required`,
/// and otherwise come from `allowed`; any left over go to the lowest bits from `spare_from` up.
template <typename Tiling>
constexpr Step longest_step(const Schedule& schedule, unsigned required, unsigned allowed,
                            unsigned spare_from) {
  Step step{required, 0, schedule.next_pass(), schedule.next_pass()};
  for (; step.end_pass < schedule.pass_count; ++step.end_pass) {
    const network::Pass pass = schedule.passes[step.end_pass];
    const unsigned wider = step.slot_mask | 1U << pass.bit;
    if (count_bits(wider) > Tiling::slot_bits || (wider & ~(required | allowed)) != 0) break;
    step.slot_mask = wider;
    if (pass.flips) step.mirror_bit = pass.bit;
  }
  for (const unsigned spare : {allowed & ~low_mask(spare_from), allowed}) {
    step.slot_mask |=
        lowest_members(spare & ~step.slot_mask, Tiling::slot_bits - count_bits(step.slot_mask));
  }
  return step;
}

template <typename Tiling>
constexpr Step register_step(const Schedule& schedule) {
  return longest_step<Tiling>(schedule, 0, low_mask(Tiling::tile_bits), 0);
}

/// A step whose layout also suits loads and stores: a thread holds whole chunks, and its
/// neighbours hold the rest of the line.
template <typename Tiling>
constexpr Step memory_step(const Schedule& schedule) {
  return longest_step<Tiling>(schedule, low_mask(Tiling::chunk_bits),
                              low_mask(Tiling::tile_bits) & ~low_mask(Tiling::line_bits),
                              Tiling::chunk_bits + lowest_bit(narrowest_wave));
}

/// The layout in which each thread holds a run of neighbours.
template <typename Tiling>
using RunLayout = Layout<Tiling, low_mask(Tiling::slot_bits), 0>;

/// The layout in which each wave loads or stores a run of neighbours.
template <typename Tiling>
using MemoryLayout = Layout<Tiling, memory_step<Tiling>(Schedule{}).slot_mask, 0>;

/// One stage within a tile. It ends in the RunLayout.
template <typename Tiling, unsigned Stage>
struct StageSchedule {
  static constexpr Schedule make() {
    Schedule schedule;
    schedule.add_passes(Stage + 1, 0, true);
    while (schedule.next_pass() < schedule.pass_count) {
      schedule.add_step(register_step<Tiling>(schedule));
    }
    return schedule;
  }
  static constexpr Schedule value = make();
};

/// The passes of one merging launch: disperses over bits [0, Tail), then passes over the bits from
/// the top of the tile down to Near. Its first step loads the tile, and its last step stores it.
template <typename Tiling, unsigned Tail, unsigned Near, bool Flips>
struct MergeSchedule {
  static constexpr Schedule make() {
    Schedule schedule;
    schedule.add_passes(Tail, 0, false);
    schedule.add_passes(Tiling::tile_bits, Near, Flips);
    schedule.add_step(memory_step<Tiling>(schedule));
    if (schedule.next_pass() == schedule.pass_count) return schedule;
    while (memory_step<Tiling>(schedule).end_pass < schedule.pass_count) {
      schedule.add_step(register_step<Tiling>(schedule));
    }
    schedule.add_step(memory_step<Tiling>(schedule));
    return schedule;
  }
  static constexpr Schedule value = make();
};

template <typename Tiling, typename Scheduled, unsigned Index>
using LayoutOfStep = Layout<Tiling, Scheduled::value.steps[Index].slot_mask,
                            Scheduled::value.steps[Index].mirror_bit>;

template <typename Tiling, typename Scheduled>
using LastLayout = LayoutOfStep<Tiling, Scheduled, Scheduled::value.step_count - 1>;

}  // namespace hipladder::detail
