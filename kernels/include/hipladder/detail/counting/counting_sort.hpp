// An argsort that takes the keys' codes a digit at a time, the lowest first. A pass keeps the order
// of equal digits, so ties stay in the order of their indices, and those are never compared.
#pragma once

#include <hipladder/detail/counting/move.hpp>
#include <hipladder/detail/run.hpp>

#include <cstddef>

namespace hipladder::detail {

/// A status has 30 bits for its count.
inline constexpr std::size_t longest_counted_row = (std::size_t{1} << 30) - 1;

/// Keys of over 16 bits have to be one row, whose survey this returns. It sorts those of 64 bits
/// only if they are narrow. An even number of passes ends in the caller's arrays.
template <typename Run, typename Bits>
const Survey* counting_sort(Run& run, Sides<IndexedColumns<Bits>> sides, TyingCodec<Bits> codes) {
  using Pass = CountingPass<Bits>;
  if (sizeof(Bits) == 4) sides.to.memory.indices = {sides.to.memory.keys, true};  // To be packed.
  const RowRange rows = sides.rows;
  const auto tiles = static_cast<unsigned>(divide_rounding_up(rows.longest, Pass::tile));
  const std::size_t words = (1 + rows.count * (Pass::most + tiles)) * radix;
  auto* const zeros = run.scratch.template take<unsigned>(words);
  const auto at = [&](std::size_t word) { return Run::is_real ? zeros + word : nullptr; };
  auto* const survey = reinterpret_cast<Survey*>(zeros);
  Pass pass{sides, codes, survey, at(radix - 1), at(radix), at(words - rows.count * tiles * radix),
            tiles, 0};

  run(HIPLADDER_KERNEL(clear<unsigned>), {divide_rounding_up(words, stripe), stripe}, zeros, words);
  // So many blocks keep an H100 busy.
  const auto slices = static_cast<unsigned>(at_most(tiles, divide_rounding_up(512, rows.count)));
  if constexpr (sizeof(Bits) > 2) {
    run(HIPLADDER_KERNEL(survey_keys<Bits>), {slices, stripe},
        static_cast<const Bits*>(sides.from.memory.keys), static_cast<unsigned>(rows.longest),
        codes, survey);
  }
  run(HIPLADDER_KERNEL(count_digits<Bits>), {rows.count * slices, stripe}, pass, slices);
  for (; pass.number < Pass::most; ++pass.number, pass.sides.swap()) {
    run(HIPLADDER_KERNEL(move_by_digit<Bits>),
        {rows.count * tiles, radix, sizeof(DigitStaging<Bits>)}, pass);
  }
  return survey;
}

}  // namespace hipladder::detail
