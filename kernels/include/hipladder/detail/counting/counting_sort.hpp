// An argsort that takes the keys' codes a digit at a time, the lowest first. A pass keeps the order
// of equal digits, so ties stay in the order of their indices, and those are never compared.
#pragma once

#include <hipladder/detail/arena.hpp>
#include <hipladder/detail/counting/move.hpp>

#include <cstddef>
#include <utility>

namespace hipladder::detail {

/// For keys of up to 32 bits.
template <typename Bits>
class CountingSort {
 public:
  using Pass = CountingPass<Bits>;

  explicit CountingSort(PitchedRows rows)
      : rows_(range_of(rows)), tiles_(divide_rounding_up(rows.length, Pass::tile)) {
    // A band has as many digits as a block sums in one go.
    const std::size_t fitting = DigitCounts::in_flight * stripe / tiles_;
    while (2U << band_bits_ <= at_most(fitting, DigitCounts::digits)) ++band_bits_;
  }

  [[nodiscard]] static constexpr std::size_t launches() { return 3 * Pass::passes; }

  [[nodiscard]] std::size_t scratch_bytes() const {
    Arena arena;
    static_cast<void>(first_pass({}, {}, arena));
    return arena.bytes();
  }

  hipError_t sort(IndexedColumns<Bits> callers, CodesWithTies<Bits> codes, void* scratch,
                  hipStream_t stream) const {
    Arena arena(scratch);
    Launches run(stream);
    for (Pass pass = first_pass(callers, codes, arena); pass.shift < 32;
         pass.shift += Pass::width) {
      run(count_digits<Bits>, blocks(), stripe, 0, pass);
      run(sum_bands<stripe>, bands(), stripe, 0, pass.table);
      run(move_by_digit<Bits>, blocks(), stripe, sizeof(DigitStaging<Pass::tile>), pass);
      pass.from.is_unnumbered = false;
      std::swap(pass.from, pass.to);
    }
    return run.status();
  }

 private:
  [[nodiscard]] std::size_t blocks() const { return rows_.count * tiles_; }
  [[nodiscard]] std::size_t bands() const {
    return rows_.count * DigitCounts::digits >> band_bits_;
  }

  [[nodiscard]] Pass first_pass(IndexedColumns<Bits> callers, CodesWithTies<Bits> codes,
                                Arena& arena) const {
    IndexedColumns<Bits> copy{};
    take_copy(copy, rows_.count * rows_.longest, arena);
    const DigitCounts table{arena.take<unsigned>(blocks() * DigitCounts::digits),
                            arena.take<unsigned>(bands()), static_cast<unsigned>(tiles_),
                            band_bits_};
    return {{callers, true, true}, {copy, false, false}, rows_, table,
            codes.widened(),       spare_bits<Bits>};
  }

  RowRange rows_;
  std::size_t tiles_;
  unsigned band_bits_ = 0;
};

}  // namespace hipladder::detail
