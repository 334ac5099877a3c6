// The kernels that count and move keys hold them in stripes: neighbouring threads hold neighbours.
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/platform.hpp>

namespace hipladder::detail {

/// The threads of such a kernel's block.
inline constexpr unsigned stripe = 512;

/// Which of a block's items is in this thread's slot.
__device__ __forceinline__ unsigned item_in(unsigned slot) { return slot * stripe + threadIdx.x; }

/// Whether a slot holds one of `count` items, for a thread whose items lie Stride apart from
/// `first` on. In this form it takes no register for each slot.
template <unsigned Stride = stripe>
__device__ __forceinline__ auto filled_by(unsigned count, unsigned first = fresh_thread_index()) {
  return [room = static_cast<int>(count - first)](unsigned slot) {
    return room > static_cast<int>(slot * Stride);
  };
}

/// Calls `visit(slot)` for this thread's slots that hold one of `count` items. A Group of slots
/// that all threads fill has no branch within it, so its accesses are in flight together.
template <unsigned Slots, unsigned Group = at_most(Slots, 4), unsigned Threads = stripe,
          unsigned First = 0, typename Visit>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_slot(unsigned count, Visit visit) {
  constexpr unsigned end = First + Group;
  static_assert(end <= Slots);
  if (count >= end * Threads) {
    HIPLADDER_UNROLL
    for (unsigned slot = First; slot < end; ++slot) visit(slot);
  } else {
    const auto is_filled = filled_by<Threads>(count);
    HIPLADDER_UNROLL
    for (unsigned slot = First; slot < end; ++slot) {
      if (is_filled(slot)) visit(slot);
    }
  }
  if constexpr (end < Slots) {
    if (count > end * Threads) for_each_slot<Slots, Group, Threads, end>(count, visit);
  }
}

template <typename Word>
__global__ void clear(Word* words, std::size_t count) {
  wait_for_earlier_launch();
  if (const std::size_t i = item_in(blockIdx.x); i < count) words[i] = 0;
}

}  // namespace hipladder::detail
