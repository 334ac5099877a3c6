// An argsort that takes the keys' codes a digit at a time, the lowest first. A pass keeps the order
// of equal digits, so ties stay in the order of their indices, and those are never compared.
#pragma once

#include <hipladder/detail/counting/move.hpp>

#include <cstddef>

namespace hipladder::detail {

/// With four passes it sorts any keys of 32 bits, and skips two if the `survey` finds them narrow.
/// With two it sorts keys of up to 16 bits, or does nothing unless the `survey` finds them narrow.
/// An even number of passes ends in the caller's arrays.
template <typename Run, typename Bits>
void counting_sort(Run& run, Sides<IndexedColumns<Bits>> sides, CodesWithTies<Bits> codes,
                   const Survey* survey, unsigned passes) {
  using Pass = CountingPass<Bits>;
  const std::size_t tiles = divide_rounding_up(sides.rows.longest, Pass::tile);
  const std::size_t blocks = sides.rows.count * tiles;
  // A band has as many digits as a block sums in one go.
  const std::size_t fitting = at_most(DigitCounts::in_flight * stripe / tiles, DigitCounts::digits);
  unsigned band_bits = 0;
  while (2U << band_bits <= fitting) ++band_bits;
  const std::size_t bands = sides.rows.count * DigitCounts::digits >> band_bits;
  const DigitCounts table{run.scratch.template take<unsigned>(blocks * DigitCounts::digits),
                          run.scratch.template take<unsigned>(bands), static_cast<unsigned>(tiles),
                          band_bits};

  const unsigned if_wide = passes == 4 || survey == nullptr ? Gate::wide : 0U;
  for (unsigned number = 0; number < passes; ++number, sides.swap()) {
    const Gate gate{survey, (number < 2 ? Gate::narrow : 0U) | if_wide};
    const Pass pass{sides, table, codes.widened(), gate, spare_bits<Bits> + number * Pass::width};
    run(HIPLADDER_KERNEL(count_digits<Bits>), {blocks, stripe}, pass);
    run(HIPLADDER_KERNEL(sum_bands<stripe>), {bands, stripe}, table, gate);
    run(HIPLADDER_KERNEL(move_by_digit<Bits>), {blocks, stripe, sizeof(DigitStaging<Bits>)}, pass);
  }
}

}  // namespace hipladder::detail
