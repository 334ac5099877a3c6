// Arithmetic on counts, and on sets of index bits.
#pragma once

#include <cstddef>

namespace hipladder::detail {

constexpr std::size_t at_most(std::size_t value, std::size_t limit) {
  return value < limit ? value : limit;
}

constexpr std::size_t at_least(std::size_t value, std::size_t limit) {
  return value > limit ? value : limit;
}

constexpr std::size_t divide_rounding_up(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

constexpr unsigned low_mask(unsigned bits) { return (1U << bits) - 1; }

constexpr unsigned count_bits(unsigned mask) {
  return mask == 0 ? 0 : 1 + count_bits(mask & (mask - 1));
}

/// The position of the lowest bit of `mask`, which is not empty.
constexpr unsigned lowest_bit(unsigned mask) { return count_bits(~mask & (mask - 1)); }

/// The `count` lowest members of `mask`, or all if it has fewer.
constexpr unsigned lowest_members(unsigned mask, unsigned count) {
  unsigned rest = mask;
  for (; count > 0; --count) rest &= rest - 1;
  return mask ^ rest;
}

/// Spreads the low bits of `value` over the bits of Mask, a run of neighbours at a time.
template <unsigned Mask>
constexpr unsigned deposit([[maybe_unused]] unsigned value) {
  if constexpr (Mask == 0) {
    return 0;
  } else {
    constexpr unsigned start = lowest_bit(Mask);
    constexpr unsigned run = lowest_bit(~(Mask >> start));
    return (value & low_mask(run)) << start | deposit<Mask & ~low_mask(start + run)>(value >> run);
  }
}

}  // namespace hipladder::detail
