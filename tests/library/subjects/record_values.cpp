// Structs as values.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families record_values_subjects() {
  return {
      pair_sorts<Takes::segments, ByRank, OddSized, OverAligned>(),
      pair_sorts<Takes::rows, EitherWay, Heavy, std::int8_t>(),
      pair_sorts<Takes::segments, ByRank, OddSized, Bulky>(),
  };
}

}  // namespace hipladder::test
