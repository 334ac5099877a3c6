// What the kernels of one pass of a counting sort share, and the two that find where its keys go.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/counting/survey.hpp>
#include <hipladder/detail/sides.hpp>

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

/// For which keys a pass runs. Clang would choose between two flags through scratch memory.
struct Gate {
  static constexpr unsigned wide = 1, narrow = 2;
  const Survey* survey;
  std::size_t lets;

  [[nodiscard]] __device__ bool is_open() const {
    return (lets & (is_narrow(survey) ? narrow : wide)) != 0;
  }
};

/// A block has a tile.
template <typename Bits>
struct CountingPass {
  using Wide = Widened<Bits>;
  static constexpr unsigned width = sizeof(Bits) == 1 ? 4 : 8;
  static constexpr unsigned slots = sizeof(Bits) <= 4 ? 12 : 8;  // More, and an H100 would spill.
  static constexpr unsigned tile = slots * stripe;

  Sides<IndexedColumns<Bits>> sides;
  DigitCounts table;
  CodesWithTies<Wide> codes;
  Gate gate;
  unsigned shift;
  Wide low = 0;

  /// Returns whether the pass runs. The digits of narrow keys count from the lowest key.
  [[nodiscard]] __device__ __forceinline__ bool start() {
    wait_for_earlier_launch();
    if constexpr (sizeof(Bits) <= 2) return true;
    if (is_narrow(gate.survey)) {
      low = static_cast<Wide>(gate.survey->low);
      // Sorting by the top bit a second time does no harm.
      shift = static_cast<unsigned>(at_most(shift + gate.survey->shift(), 8 * sizeof(Wide) - 1));
    }
    return gate.is_open();
  }

  [[nodiscard]] __device__ __forceinline__ unsigned digit_of(Wide widened_key) const {
    const Wide offset = codes.tie_free_code(widened_key) - (sizeof(Bits) > 2 ? low : 0);
    return static_cast<unsigned>(offset >> shift) & low_mask(width);
  }

  [[nodiscard]] __device__ __forceinline__ IndexedColumns<Bits> own_row(
      const Side<IndexedColumns<Bits>>& side) const {
    const std::size_t row = table.own_row();
    return side.at(row * sides.rows.longest, row * (sides.rows.pitch - sides.rows.longest)).memory;
  }

  [[nodiscard]] __device__ unsigned first_column() const { return table.own_tile() * tile; }

  /// The keys from the tile's start to the end of its row.
  [[nodiscard]] __device__ unsigned room() const {
    return static_cast<unsigned>(sides.rows.longest) - first_column();
  }

  /// A thread's keys, which lie Stride apart from `first` on, widened.
  template <unsigned Stride>
  __device__ __forceinline__ void load(unsigned first, Wide (&keys)[slots]) const {
    const Bits* const own = own_row(sides.from).keys + first_column() + first;
    const auto is_filled = filled_by<Stride>(room(), first);
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < slots; ++slot)
      keys[slot] = is_filled(slot) ? own[std::size_t{slot} * Stride] : 0;
    HIPLADDER_UNROLL
    for (Wide& key : keys) key <<= spare_bits<Bits>;
  }
};

template <typename Bits>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void count_digits(CountingPass<Bits> pass) {
  constexpr unsigned slots = CountingPass<Bits>::slots;
  __shared__ unsigned counts[DigitCounts::digits];
  if (!pass.start()) return;
  Widened<Bits> keys[slots];
  pass.template load<stripe>(threadIdx.x, keys);
  if (threadIdx.x < DigitCounts::digits) counts[threadIdx.x] = 0;
  __syncthreads();

  const auto is_filled = filled_by(pass.room(), threadIdx.x);
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < slots; ++slot) {
    const unsigned digit = pass.digit_of(keys[slot]);
    if (is_filled(slot)) atomicAdd(&counts[digit], 1U);
  }
  __syncthreads();
  if (threadIdx.x < DigitCounts::digits) pass.table.of(threadIdx.x) = counts[threadIdx.x];
}

template <unsigned Threads>
__global__ __launch_bounds__(Threads) void sum_bands(DigitCounts table, Gate gate) {
  constexpr unsigned in_flight = DigitCounts::in_flight;
  __shared__ unsigned carry;
  wait_for_earlier_launch();
  if (!gate.is_open()) return;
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
