// The flip-and-disperse network, and its grouping into launches. Plain constexpr C++, so that
// kernels, drawings and proofs all follow the same description.
//
// Every comparator puts the key that sorts first at the lower index. Keys past the end of the
// array would therefore never move, and dropping their comparators sorts any length in place.
#pragma once

#include <cstddef>

namespace hipladder::network {

/// The number of stages that sort `length` keys: log2, rounded up.
constexpr unsigned stage_count(std::size_t length) {
  if (length < 2) return 0;
  unsigned top_bit = 0;  // Of the last index, found by bisection.
  for (unsigned step = 32; step > 0; step /= 2) {
    if ((length - 1) >> (top_bit + step) != 0) top_bit += step;
  }
  return top_bit + 1;
}

/// The power of two at or above `length`.
constexpr std::size_t padded_length(std::size_t length) {
  return std::size_t{1} << stage_count(length);
}

template <typename Index>
struct Comparator {
  Index low;
  Index high;
};

/// One pass: independent comparators within groups of `height()` keys.
///
/// Kernels index registers by its comparators. One call that is not inlined hides the index from
/// the compiler, which then moves all the keys to scratch memory.
struct Pass {
  unsigned bit;  ///< The highest index bit in which the two keys of a comparator differ.
  bool flips;    ///< A flip pairs a key with its mirror image; a disperse, across one bit.

  [[nodiscard, gnu::always_inline]] constexpr std::size_t height() const {
    return std::size_t{2} << bit;
  }

  /// A key's partner is at `index ^ partner_mask()`.
  [[nodiscard, gnu::always_inline]] constexpr std::size_t partner_mask() const {
    return flips ? height() - 1 : height() / 2;
  }

  /// The comparator of work-item `item`. It is dropped if `high` is past the end.
  template <typename Index>
  [[nodiscard, gnu::always_inline]] constexpr Comparator<Index> comparator(Index item) const {
    const Index offset = item & ((Index{1} << bit) - 1);
    const Index low = 2 * item - offset;
    return {low, static_cast<Index>(low ^ partner_mask())};
  }

  /// The work-items that reach every comparator within `length` keys.
  [[nodiscard]] constexpr std::size_t work_items(std::size_t length) const {
    const std::size_t half = height() / 2;
    return length / height() * half + (length % height() > half ? half : 0);
  }
};

/// Calls `visit(pass)` for the disperses at the lowest `bits` index bits, from the top down.
template <typename Visit>
constexpr void for_each_disperse(unsigned bits, Visit&& visit) {
  while (bits > 0) visit(Pass{--bits, false});
}

/// Calls `visit(pass)` for every pass of the first `stages` stages.
template <typename Visit>
constexpr void for_each_pass(unsigned stages, Visit&& visit) {
  for (unsigned stage = 0; stage < stages; ++stage) {
    visit(Pass{stage, true});
    for_each_disperse(stage, visit);
  }
}

/// A pass no higher than a block's tile stays inside the block, so a run of such passes shares
/// one launch. A higher pass needs a launch to itself.
enum class LaunchKind { local_sort, big_flip, big_disperse, local_disperse };

struct Launch {
  LaunchKind kind;
  unsigned bits;  ///< log2 of the height of its highest pass.

  [[nodiscard]] constexpr bool is_local() const {
    return kind == LaunchKind::local_sort || kind == LaunchKind::local_disperse;
  }

  /// The one pass of a launch that is not local.
  [[nodiscard]] constexpr Pass big_pass() const { return {bits - 1, kind == LaunchKind::big_flip}; }
};

/// Calls `visit(pass)` for the passes of `launch`, in order.
template <typename Visit>
constexpr void for_each_pass(Launch launch, Visit&& visit) {
  if (launch.kind == LaunchKind::local_sort) {
    for_each_pass(launch.bits, visit);
  } else if (launch.kind == LaunchKind::local_disperse) {
    for_each_disperse(launch.bits, visit);
  } else {
    visit(launch.big_pass());
  }
}

inline constexpr unsigned max_workgroup = 1024;

/// Calls `visit(launch)` for the launches that sort `length` keys with blocks of `workgroup`
/// work-items, a power of two, each of which owns two keys.
template <typename Visit>
constexpr void for_each_launch(std::size_t length, unsigned workgroup, Visit&& visit) {
  const unsigned stages = stage_count(length);
  const unsigned tile_bits = stage_count(workgroup) + 1;

  visit(Launch{LaunchKind::local_sort, stages < tile_bits ? stages : tile_bits});
  for (unsigned stage = tile_bits; stage < stages; ++stage) {
    visit(Launch{LaunchKind::big_flip, stage + 1});
    for (unsigned bits = stage; bits > tile_bits; --bits) {
      visit(Launch{LaunchKind::big_disperse, bits});
    }
    visit(Launch{LaunchKind::local_disperse, tile_bits});
  }
}

}  // namespace hipladder::network
