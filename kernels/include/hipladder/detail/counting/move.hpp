// The last kernel of a pass. Keys of one digit have to keep their order, so atomics cannot hand out
// the places. Instead a *group* of `narrowest_wave` threads goes through neighbouring keys in
// order.
#pragma once

#include <hipladder/detail/counting/pass.hpp>
#include <hipladder/detail/tile.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// A tile in shared memory, digit by digit, so that neighbouring threads store neighbours.
template <typename Bits>
struct DigitStaging {
  /// A widened key, and its index. The key's spare bits, if it has any, hold its digit.
  struct alignas(sizeof(Bits) <= 4 ? 8 : 4) Staged {
    Words<unsigned, sizeof(Widened<Bits>) / 4> key;
    unsigned index;
  } items[CountingPass<Bits>::tile];
  /// By group and digit. They turn into starts among the items.
  std::uint16_t counts[stripe / narrowest_wave][DigitCounts::digits];
  unsigned shifts[DigitCounts::digits];  ///< From a place here to one in the row.

  /// For this thread's digit, with its two entries of the DigitCounts.
  __device__ __forceinline__ void place_groups(unsigned in_band, unsigned closed) {
    const bool has_digit = threadIdx.x < DigitCounts::digits;
    unsigned count = 0;
    HIPLADDER_UNROLL
    for (const auto& of_group : counts) count += has_digit ? of_group[threadIdx.x] : 0;
    const std::uint64_t sums = sum_before<stripe>(std::uint64_t{closed} << 32 | count);
    if (!has_digit) return;
    auto place = static_cast<unsigned>(sums);
    shifts[threadIdx.x] = static_cast<unsigned>(sums >> 32) + in_band - place;
    HIPLADDER_UNROLL
    for (auto& of_group : counts) {
      const unsigned in_group = of_group[threadIdx.x];
      of_group[threadIdx.x] = static_cast<std::uint16_t>(place);
      place += in_group;
    }
  }
};

/// How many keys of the same digit the group has met before this one. Every thread calls.
template <unsigned Width>
__device__ __forceinline__ unsigned rank_in_group(unsigned digit, std::uint16_t* counts) {
  const unsigned lane = threadIdx.x % narrowest_wave;
  const unsigned peers = lanes_that_match<Width>(digit);
  wave_barrier();
  const unsigned rank = counts[digit] + __popc(peers & low_mask(lane));
  wave_barrier();
  if (peers >> lane == 1) counts[digit] = static_cast<std::uint16_t>(rank + 1);
  return rank;
}

/// The indices of the keys that `pass.load<narrowest_wave>(first)` gives.
template <typename Bits, unsigned Slots>
__device__ __forceinline__ void load_indices(const CountingPass<Bits>& pass, unsigned first,
                                             unsigned (&indices)[Slots]) {
  const unsigned column = pass.first_column() + first;
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Slots; ++slot) indices[slot] = column + slot * narrowest_wave;
  if (pass.sides.from.is_unnumbered) return;

  const auto is_filled = filled_by<narrowest_wave>(pass.room(), first);
  pass.own_row(pass.sides.from).from(column).indices.typed([&](auto* stored) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Slots; ++slot) {
      if (is_filled(slot))
        indices[slot] = static_cast<unsigned>(stored[std::size_t{slot} * narrowest_wave]);
    }
  });
}

template <typename Bits>
__device__ __forceinline__ void store_staged(const CountingPass<Bits>& pass,
                                             const DigitStaging<Bits>& staging) {
  constexpr unsigned slots = CountingPass<Bits>::slots;
  Widened<Bits> keys[slots];
  unsigned own_indices[slots];
  unsigned columns[slots];
  const auto is_filled = filled_by(pass.room(), threadIdx.x);
  const IndexedColumns<Bits> row = pass.own_row(pass.sides.to);
  row.indices.typed([&](auto* indices) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < slots; ++slot) {
      const auto staged = staging.items[item_in(slot)];
      keys[slot] = __builtin_bit_cast(Widened<Bits>, staged.key);
      own_indices[slot] = staged.index;
      const unsigned digit = spare_bits<Bits> > 0 ? keys[slot] & 0xff : pass.digit_of(keys[slot]);
      columns[slot] = staging.shifts[digit] + item_in(slot);
    }
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < slots; ++slot) {
      if (!is_filled(slot)) continue;
      row.keys[columns[slot]] = static_cast<Bits>(keys[slot] >> spare_bits<Bits>);
      indices[columns[slot]] = own_indices[slot];
    }
  });
}

template <typename Bits>
__global__ HIPLADDER_BOUNDS(stripe, 2) HIPLADDER_INLINE_CALLS
    void move_by_digit(CountingPass<Bits> pass) {
  using Pass = CountingPass<Bits>;
  auto& staging = *shared_memory<DigitStaging<Bits>>();
  const unsigned lane = threadIdx.x % narrowest_wave;
  const unsigned first = (threadIdx.x - lane) * Pass::slots + lane;
  std::uint16_t* const counts = staging.counts[threadIdx.x / narrowest_wave];
  for (unsigned digit = 0; digit < DigitCounts::digits; digit += narrowest_wave)
    counts[digit + lane] = 0;
  if (!pass.start()) return;

  Widened<Bits> keys[Pass::slots];
  pass.template load<narrowest_wave>(first, keys);
  const unsigned in_band = pass.table.of(threadIdx.x % DigitCounts::digits);
  const unsigned closed = pass.table.closed_by(threadIdx.x % DigitCounts::digits);
  const auto is_filled = filled_by<narrowest_wave>(pass.room(), first);
  unsigned ranks[Pass::slots];  // A rank above 8 bits of digit.
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Pass::slots; ++slot) {
    // Empty slots get the last digit, and so stay at the end.
    const unsigned digit =
        pass.digit_of(keys[slot]) | (is_filled(slot) ? 0 : low_mask(Pass::width));
    ranks[slot] = (rank_in_group<Pass::width>(digit, counts) << 8) + digit;
    if constexpr (spare_bits<Bits> != 0) keys[slot] += digit;
  }
  unsigned indices[Pass::slots];
  load_indices(pass, first, indices);
  __syncthreads();

  staging.place_groups(in_band, closed);
  __syncthreads();
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Pass::slots; ++slot) {
    auto& staged = staging.items[counts[ranks[slot] & 0xff] + (ranks[slot] >> 8)];
    staged = {__builtin_bit_cast(decltype(staged.key), keys[slot]), indices[slot]};
  }
  __syncthreads();
  store_staged(pass, staging);
}

}  // namespace hipladder::detail
