// Structs, as keys under a comparator and as values.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families record_subjects() {
  using OddSized = Record<3>;
  using OverAligned = Record<32, 32>;
  using Heavy = Record<136, 8>;  // Gets the smallest tile.
  using Bulky = Record<264, 4>;  // Gets no tile.
  return {
      argsorts<Takes::rows, ByRank, OddSized>(),
      top_ks<ByRank, OddSized>(),
      pair_sorts<Takes::segments, ByRank, OddSized, OverAligned>(),
      pair_sorts<Takes::rows, EitherWay, Heavy, std::int8_t>(),
      sorts<Takes::rows, ByRank, Bulky>(),
      pair_sorts<Takes::segments, ByRank, OddSized, Bulky>(),
      argsorts<Takes::rows, ByRank, Bulky>(),
      argsorts<Takes::segments, ByRank, Bulky>(),
      top_ks<ByRank, Bulky>(),
  };
}

}  // namespace hipladder::test
