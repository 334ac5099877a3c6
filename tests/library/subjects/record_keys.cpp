// Structs as keys, under a comparator.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families record_keys_subjects() {
  return {
      argsorts<Takes::rows, ByRank, OddSized>(),  top_ks<ByRank, OddSized>(),
      sorts<Takes::rows, ByRank, Bulky>(),        argsorts<Takes::rows, ByRank, Bulky>(),
      argsorts<Takes::segments, ByRank, Bulky>(), top_ks<ByRank, Bulky>(),
  };
}

}  // namespace hipladder::test
