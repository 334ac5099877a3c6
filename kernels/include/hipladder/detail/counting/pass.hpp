// What the kernels of one pass of a counting sort share, and the two that find where its keys go.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/lists.hpp>
#include <hipladder/detail/sides.hpp>
#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/detail/stripes.hpp>

#include <cstddef>

namespace hipladder::detail {

/// The counts of each row, by digit and then by tile. A block sums a *band* of neighbouring digits.
struct DigitCounts {
  static constexpr unsigned digits = 256;
  static constexpr unsigned in_flight = 4;

  unsigned* counts;  ///< Each turns into the sum of those before it in its band.
  unsigned* band_sums;
  unsigned tiles;  ///< Of a row.
  unsigned band_bits;

  [[nodiscard]] __device__ std::size_t own_row() const { return blockIdx.x / tiles; }
  [[nodiscard]] __device__ unsigned own_tile() const { return blockIdx.x % tiles; }

  [[nodiscard]] __device__ unsigned& of(unsigned digit) const {
    return counts[(own_row() * digits + digit) * tiles + own_tile()];
  }

  /// The sum of a band, for its last digit. Any other gets 0.
  [[nodiscard]] __device__ unsigned closed_by(unsigned digit) const {
    const bool is_last = (~digit & low_mask(band_bits)) == 0;
    return is_last ? band_sums[(own_row() * digits + digit) >> band_bits] : 0;
  }
};

/// A block has a tile.
template <typename Bits>
struct CountingPass {
  /// An even number, so that the last lands in the caller's arrays.
  static constexpr unsigned passes = at_least(sizeof(Bits), 2);
  static constexpr unsigned width = 8 * sizeof(Bits) / passes;
  static constexpr unsigned slots = 12;  // With more, an H100 runs out of registers.
  static constexpr unsigned tile = slots * stripe;

  Side<IndexedColumns<Bits>> from;
  Side<IndexedColumns<Bits>> to;
  RowRange rows;
  DigitCounts table;
  CodesWithTies<unsigned> codes;
  unsigned shift;

  [[nodiscard]] __device__ __forceinline__ unsigned digit_of(unsigned widened_key) const {
    return codes.first_tie(codes.codec.encode(widened_key)) >> shift & low_mask(width);
  }

  [[nodiscard]] __device__ __forceinline__ IndexedColumns<Bits> own_row(
      const Side<IndexedColumns<Bits>>& side) const {
    const std::size_t row = table.own_row();
    return side.at(row * rows.longest, row * (rows.pitch - rows.longest)).memory;
  }

  [[nodiscard]] __device__ unsigned first_column() const { return table.own_tile() * tile; }

  /// Which slots hold a key, for a thread whose items of the tile lie Stride apart from `first` on.
  template <unsigned Stride>
  [[nodiscard]] __device__ __forceinline__ auto filled_from(unsigned first) const {
    const auto room = static_cast<int>(rows.longest - first_column() - first);
    return [room](unsigned slot) { return room > static_cast<int>(slot * Stride); };
  }

  /// Those keys, widened.
  template <unsigned Stride>
  __device__ __forceinline__ void load(unsigned first, unsigned (&keys)[slots]) const {
    const Bits* const own = own_row(from).keys + first_column() + first;
    const auto is_filled = filled_from<Stride>(first);
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < slots; ++slot)
      keys[slot] = is_filled(slot) ? own[std::size_t{slot} * Stride] : 0;
    HIPLADDER_UNROLL
    for (unsigned& key : keys) key <<= spare_bits<Bits>;
  }
};

template <typename Bits>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void count_digits(CountingPass<Bits> pass) {
  constexpr unsigned slots = CountingPass<Bits>::slots;
  __shared__ unsigned counts[DigitCounts::digits];
  wait_for_earlier_launch();
  unsigned keys[slots];
  pass.template load<stripe>(threadIdx.x, keys);
  if (threadIdx.x < DigitCounts::digits) counts[threadIdx.x] = 0;
  __syncthreads();

  const auto is_filled = pass.template filled_from<stripe>(threadIdx.x);
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < slots; ++slot) {
    const unsigned digit = pass.digit_of(keys[slot]);
    if (is_filled(slot)) atomicAdd(&counts[digit], 1U);
  }
  __syncthreads();
  if (threadIdx.x < DigitCounts::digits) pass.table.of(threadIdx.x) = counts[threadIdx.x];
}

template <unsigned Threads>
__global__ __launch_bounds__(Threads) void sum_bands(DigitCounts table) {
  constexpr unsigned in_flight = DigitCounts::in_flight;
  __shared__ unsigned carry;
  wait_for_earlier_launch();
  const unsigned length = table.tiles << table.band_bits;
  unsigned* const band = table.counts + std::size_t{blockIdx.x} * length;
  unsigned so_far = 0;
  for (unsigned start = 0; start < length; start += in_flight * Threads) {
    const unsigned first = start + in_flight * threadIdx.x;
    unsigned counts[in_flight];
    unsigned sum = 0;
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < in_flight; ++i) {
      counts[i] = first + i < length ? band[first + i] : 0;
      sum += counts[i];
    }
    unsigned place = so_far + sum_before<Threads>(sum);
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < in_flight; ++i) {
      if (first + i < length) band[first + i] = place;
      place += counts[i];
    }
    if (threadIdx.x == Threads - 1) carry = place;
    __syncthreads();
    so_far = carry;
  }
  if (threadIdx.x == 0) table.band_sums[blockIdx.x] = so_far;
}

}  // namespace hipladder::detail
