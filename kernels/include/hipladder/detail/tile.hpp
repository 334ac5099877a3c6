// The tile engine: a block's items, held in its threads' registers.
#pragma once

#include <hipladder/detail/layout.hpp>
#include <hipladder/detail/schedule.hpp>
#include <hipladder/detail/spans.hpp>
#include <hipladder/platform.hpp>

namespace hipladder::detail {

/// One thread's view of a tile. The layout of the moment is a template argument of each call, and
/// every thread of the block makes the same calls.
template <typename Shape, typename Rule, typename Span>
class Tile {
 public:
  using Item = typename Shape::Item;

  __device__ Tile(Rule rule, Span span, Item* shared)
      : rule_(rule), span_(span), shared_(shared), thread_(threadIdx.x) {}

  /// Fills the slots from memory, and those of absent items with `absent`.
  template <typename In, typename Source>
  __device__ __forceinline__ void load(const Source& source, Item absent) {
    HIPLADDER_UNROLL
    for (Item& item : slots_) item = absent;
    for_each_access<In>(source, [&](auto count, std::size_t offset, Item* items) {
      source.template load<decltype(count)::value>(offset, items);
    });
  }

  template <typename In, typename Destination>
  __device__ __forceinline__ void store(const Destination& destination) {
    for_each_access<In>(destination, [&](auto count, std::size_t offset, Item* items) {
      destination.template store<decltype(count)::value>(offset, items);
    });
  }

  __device__ __forceinline__ void enter() {
    if (!rule_.recodes()) return;
    HIPLADDER_UNROLL
    for (Item& item : slots_) item.key = rule_.enter(item.key);
  }

  __device__ __forceinline__ void leave() {
    if (!rule_.recodes()) return;
    HIPLADDER_UNROLL
    for (Item& item : slots_) item.key = rule_.leave(item.key);
  }

  /// Changes layout through shared memory. One barrier is enough, because a thread only writes the
  /// places that it read last time, which no other thread has touched since.
  template <typename From, typename To>
  __device__ __forceinline__ void move() {
    if constexpr (From::slot_mask != To::slot_mask || From::mirror_mask != To::mirror_mask) {
      HIPLADDER_UNROLL
      for (unsigned slot = 0; slot < Shape::slots; ++slot) in_shared<From>(slot) = slots_[slot];
      if constexpr (stays_in_wave<From, To>) {
        wave_barrier();
      } else {
        __syncthreads();
      }
      HIPLADDER_UNROLL
      for (unsigned slot = 0; slot < Shape::slots; ++slot) slots_[slot] = in_shared<To>(slot);
    }
  }

  /// Runs the steps of a schedule, starting from layout From.
  template <typename Scheduled, typename From, unsigned Index = 0>
  __device__ __forceinline__ void run() {
    if constexpr (Index < Scheduled::value.step_count) {
      using In = LayoutOfStep<Shape, Scheduled, Index>;
      constexpr Step step = Scheduled::value.steps[Index];
      move<From, In>();
      run_passes<Scheduled, In, step.first_pass, step.end_pass>();
      run<Scheduled, In, Index + 1>();
    }
  }

  /// Sorts each run of 2^stages items, from the RunLayout to the RunLayout.
  template <unsigned Stage = 0>
  __device__ __forceinline__ void sort([[maybe_unused]] unsigned stages) {
    if constexpr (Stage < Shape::tile_bits) {
      if (Stage == stages) return;
      run<StageSchedule<Shape, Stage>, RunLayout<Shape>>();
      sort<Stage + 1>(stages);
    }
  }

 private:
  template <typename In>
  __device__ __forceinline__ Item& in_shared(unsigned slot) const {
    return (shared_ +
            Shape::padded(In::thread_part(thread_, slot)))[Shape::padded(In::slot_part(slot))];
  }

  template <typename In>
  [[nodiscard]] __device__ __forceinline__ Place locate(unsigned slot) const {
    return span_.locate(In::thread_part(thread_, slot), In::slot_part(slot));
  }

  template <typename Scheduled, typename In, unsigned Index, unsigned End>
  __device__ __forceinline__ void run_passes() {
    if constexpr (Index < End) {
      constexpr network::Pass pass = In::over_slots(Scheduled::value.passes[Index]);
      HIPLADDER_UNROLL
      for (unsigned item = 0; item < Shape::slots / 2; ++item) {
        const network::Comparator<unsigned> pair = pass.comparator(item);
        if (Rule::has_padding || locate<In>(pair.high).room > 0) {
          rule_.order(slots_[pair.low], slots_[pair.high]);
        }
      }
      run_passes<Scheduled, In, Index + 1, End>();
    }
  }

  /// Calls `access(count, offset, items)` for the items that are present: a chunk at a time where
  /// it is aligned and whole, else one by one.
  template <typename In, typename Memory, typename Access>
  __device__ __forceinline__ void for_each_access(const Memory& memory, Access access) {
    constexpr std::integral_constant<unsigned, Shape::chunk> chunk;
    const bool aligned =
        span_.keeps_alignment() && memory.template aligned<Shape::chunk>(span_.start);

    if (aligned && span_.is_whole()) {
      HIPLADDER_UNROLL
      for (unsigned slot = 0; slot < Shape::slots; slot += Shape::chunk) {
        const unsigned part = In::thread_part(thread_, slot);
        access(chunk, span_.offset_in_whole(part, In::slot_part(slot)), slots_ + slot);
      }
      return;
    }
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Shape::slots; slot += Shape::chunk) {
      const Place place = locate<In>(slot);
      if (aligned && place.room >= static_cast<int>(Shape::chunk)) {
        access(chunk, place.offset, slots_ + slot);
        continue;
      }
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < Shape::chunk; ++i) {
        if (static_cast<int>(i) < place.room) {
          access(std::integral_constant<unsigned, 1>{}, place.offset + i, slots_ + slot + i);
        }
      }
    }
  }

  Item slots_[Shape::slots];
  Rule rule_;
  Span span_;
  Item* shared_;
  unsigned thread_;
};

}  // namespace hipladder::detail
