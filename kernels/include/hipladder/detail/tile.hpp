// The tile engine: a block's items, held in its threads' registers.
#pragma once

#include <hipladder/detail/layout.hpp>
#include <hipladder/detail/rules.hpp>
#include <hipladder/detail/schedule.hpp>
#include <hipladder/detail/spans.hpp>
#include <hipladder/platform.hpp>

#include <type_traits>
#include <utility>

namespace hipladder::detail {

/// One thread's view of a tile. The layout of the moment is a template argument of each call, and
/// every thread of the block makes the same calls.
template <typename Tiling, typename Rule, typename Span>
struct Tile {
  using Item = typename Tiling::Item;

  Rule rule;
  Span span;
  Item* shared;
  unsigned thread;
  Item slots[Tiling::slots];
  unsigned used = Tiling::size;  ///< A power of two. Threads past it only keep to the barriers.

  template <typename In>
  [[nodiscard]] __device__ __forceinline__ bool is_busy() const {
    return used == Tiling::size || In::thread_part(thread, 0) < used;
  }

  template <typename In, bool Whole = false>
  [[nodiscard]] __device__ __forceinline__ Place locate(unsigned slot) const {
    return span.template locate<Whole>(In::thread_part(thread, slot), In::slot_part(slot));
  }

  template <typename In>
  [[nodiscard]] __device__ __forceinline__ Item& in_shared(unsigned slot) const {
    Item* const own = shared + Tiling::padded(In::thread_part(thread, slot));
    return own[Tiling::padded(In::slot_part(slot))];
  }

  /// Changes layout through shared memory. One barrier is enough, because a thread only writes the
  /// places that it read last time, which no other thread has touched since.
  template <typename From, typename To>
  __device__ __forceinline__ void move() {
    if constexpr (From::slot_mask != To::slot_mask || From::mirror_mask != To::mirror_mask) {
      if (is_busy<From>()) {
        HIPLADDER_TILE_LOOP
        for (unsigned slot = 0; slot < Tiling::slots; ++slot)
          copy_item(in_shared<From>(slot), slots[slot]);
      }
      if (stays_in_wave<From, To, narrowest_wave> ||
          (stays_in_wave<From, To, widest_wave> && has_widest_waves())) {
        wave_barrier();
      } else {
        __syncthreads();
      }
      if (!is_busy<To>()) return;
      HIPLADDER_TILE_LOOP
      for (unsigned slot = 0; slot < Tiling::slots; ++slot)
        copy_item(slots[slot], in_shared<To>(slot));
    }
  }

  /// Runs the steps of a schedule, starting from layout From.
  template <typename Scheduled, typename From>
  __device__ __forceinline__ void run() {
    run_steps<Scheduled, From>(Numbers<Scheduled::value.step_count>{});
  }

  /// Sorts each run of 2^stages items, from the RunLayout to the RunLayout. Runs of 2^sorted items
  /// are in order already.
  __device__ __forceinline__ void sort(unsigned stages, unsigned sorted = 0) {
    run_stages(stages, sorted, Numbers<Tiling::tile_bits>{});
  }

 private:
  // Folds compile faster than recursion, each level of which would be optimised again.
  template <unsigned Count>
  using Numbers = std::make_integer_sequence<unsigned, Count>;

  template <unsigned... Stage>
  __device__ __forceinline__ void run_stages(unsigned stages, unsigned sorted,
                                             std::integer_sequence<unsigned, Stage...> /*all*/) {
    static_cast<void>((run_stage<Stage>(stages, sorted) && ...));
  }

  /// False once the sort is over.
  template <unsigned Stage>
  __device__ __forceinline__ bool run_stage(unsigned stages, unsigned sorted) {
    if (Stage == stages) return false;
    if (Stage >= sorted) run<StageSchedule<Tiling, Stage>, RunLayout<Tiling>>();
    return true;
  }

  template <typename Scheduled, typename From, unsigned... Index>
  __device__ __forceinline__ void run_steps(std::integer_sequence<unsigned, Index...> /*all*/) {
    (run_step<Scheduled, From, Index>(Numbers<Scheduled::value.steps[Index].end_pass -
                                              Scheduled::value.steps[Index].first_pass>{}),
     ...);
  }

  template <typename Scheduled, typename From, unsigned Index, unsigned... Pass>
  __device__ __forceinline__ void run_step(std::integer_sequence<unsigned, Pass...> /*all*/) {
    using In = LayoutOfStep<Tiling, Scheduled, Index>;
    using Before = LayoutOfStep<Tiling, Scheduled, Index == 0 ? 0 : Index - 1>;
    move<std::conditional_t<Index == 0, From, Before>, In>();
    if (!is_busy<In>()) return;
    (run_pass<Scheduled, In, Scheduled::value.steps[Index].first_pass + Pass>(), ...);
  }

  template <typename Scheduled, typename In, unsigned Index>
  __device__ __forceinline__ void run_pass() {
    constexpr network::Pass pass = In::over_slots(Scheduled::value.passes[Index]);
    HIPLADDER_TILE_LOOP
    for (unsigned item = 0; item < Tiling::slots / 2; ++item) {
      const network::Comparator<unsigned> pair = pass.comparator(item);
      if (Rule::has_padding || locate<In>(pair.high).room > 0) {
        order_pair(rule, slots[pair.low], slots[pair.high]);
      }
    }
  }
};

/// The block's dynamic shared memory.
template <typename T>
__device__ __forceinline__ T* shared_memory() {
  HIP_DYNAMIC_SHARED(uint4, tile_memory)
  return reinterpret_cast<T*>(tile_memory);
}

/// Sorts the `count` items that lie at `shared[Tiling::padded(i)]`. The caller puts a barrier
/// before and after.
template <typename Tiling, typename Rule>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void sort_in_shared(
    typename Tiling::Item* shared, unsigned count, const Rule& rule, unsigned thread,
    unsigned used = Tiling::size) {
  using In = RunLayout<Tiling>;
  const RowSpan<Tiling> span{0, 0, 0, 1, count, count, Tiling::tile_bits};
  Tile<Tiling, Rule, RowSpan<Tiling>> tile{rule, span, shared, thread, {}, used};
  HIPLADDER_TILE_LOOP
  for (unsigned slot = 0; slot < Tiling::slots; ++slot) {
    const bool is_present = tile.template locate<In>(slot).room > 0;
    tile.slots[slot] = absent_item<Rule, typename Tiling::Item>();
    if (is_present) copy_item(tile.slots[slot], tile.template in_shared<In>(slot));
  }
  tile.sort(network::stage_count(count));
  HIPLADDER_TILE_LOOP
  for (unsigned slot = 0; slot < Tiling::slots; ++slot) {
    copy_item(tile.template in_shared<In>(slot), tile.slots[slot]);
  }
}

}  // namespace hipladder::detail
