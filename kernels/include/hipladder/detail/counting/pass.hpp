// What the kernels of a radix sort share, and the one that counts the digits of all its passes.
#pragma once

#include <hipladder/detail/counting/groups.hpp>
#include <hipladder/detail/counting/survey.hpp>
#include <hipladder/detail/sides.hpp>

#include <cstddef>

namespace hipladder::detail {

template <typename Bits>
struct CountingPass {
  static constexpr unsigned most = sizeof(Bits) == 4 ? 4 : 2;     ///< Of passes.
  static constexpr unsigned slots = sizeof(Bits) <= 2 ? 24 : 16;  // More would slow a short row.
  static constexpr unsigned tile = slots * radix;

  Sides<IndexedColumns<Bits>> sides;
  TyingCodec<Bits> codes;
  const Survey* survey;
  unsigned* taken;     ///< How many tiles have a block, in all passes so far.
  unsigned* totals;    ///< By row, pass and digit.
  unsigned* statuses;  ///< By row, tile and digit.
  unsigned tiles;      ///< Of a row.
  unsigned number;
  unsigned passes = most;
  unsigned shift = 0;
  std::uint64_t low = 0;

  /// Returns whether the pass runs. The digits of narrow keys count from the lowest key.
  [[nodiscard]] __device__ __forceinline__ bool start() {
    wait_for_earlier_launch();
    if (sizeof(Bits) <= 2 || !is_narrow(survey)) return sizeof(Bits) < 8;
    passes = 2;
    shift = survey->shift();
    low = ~survey->not_low;
    return number < passes;
  }

  /// Between passes a wide index holds its key too, as short runs of stores are the bottleneck.
  [[nodiscard]] __device__ bool is_packed(Integers indices, unsigned passes_done) const {
    return sizeof(Bits) == 4 && indices.are_wide && passes_done > 0 && passes_done < passes;
  }

  [[nodiscard]] __device__ __forceinline__ unsigned digit_of(Widened<Bits> key,
                                                             unsigned pass) const {
    Widened<Bits> code = codes.tie_free_code(static_cast<Bits>(key));
    if constexpr (sizeof(Bits) > 2) code = (code - static_cast<Bits>(low)) >> shift;
    return (static_cast<unsigned>(code) >> pass * radix_bits) % radix;
  }

  [[nodiscard]] __device__ IndexedColumns<Bits> row_of(const Side<IndexedColumns<Bits>>& side,
                                                       std::size_t row) const {
    return side.at(row * sides.rows.longest, row * (sides.rows.pitch - sides.rows.longest)).memory;
  }
};

/// `slices` blocks share each row.
template <typename Bits>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void count_digits(CountingPass<Bits> pass, unsigned slices) {
  constexpr unsigned slots = 8;
  constexpr unsigned size = CountingPass<Bits>::most * radix;
  __shared__ unsigned counts[size];
  if (!pass.start()) return;
  for (unsigned i = threadIdx.x; i < size; i += stripe) counts[i] = 0;
  __syncthreads();

  const std::size_t row = blockIdx.x / slices;
  const auto length = static_cast<unsigned>(pass.sides.rows.longest);
  for (unsigned first = blockIdx.x % slices * slots * stripe; first < length;
       first += slices * slots * stripe) {
    const Bits* const own = pass.row_of(pass.sides.from, row).keys + first;
    Widened<Bits> keys[slots] = {};
    for_each_slot<slots, slots>(length - first,
                                [&](unsigned slot) { keys[slot] = own[item_in(slot)]; });
    for_each_slot<slots, slots>(length - first, [&](unsigned slot) {
      HIPLADDER_UNROLL
      for (unsigned number = 0; number < size / radix; ++number)
        atomicAdd(&counts[number * radix + pass.digit_of(keys[slot], number)], 1U);
    });
  }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < size; i += stripe) {
    if (counts[i] > 0) atomicAdd(&pass.totals[row * size + i], counts[i]);
  }
}

}  // namespace hipladder::detail
