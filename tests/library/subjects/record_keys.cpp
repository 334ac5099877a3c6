// Structs as keys, under a comparator.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families record_keys_subjects() {
  return {
      argsorts<Takes::rows, ByRank, OddSized>(),   top_ks<Takes::rows, ByRank, OddSized>(),
      sorts<Takes::rows, ByRank, Bulky>(),         argsorts<Takes::rows, ByRank, Bulky>(),
      argsorts<Takes::segments, ByRank, Bulky>(),  top_ks<Takes::rows, ByRank, Bulky>(),
      top_ks<Takes::segments, ByRank, OddSized>(), top_ks<Takes::segments, ByRank, Bulky>(),
  };
}

}  // namespace hipladder::test
