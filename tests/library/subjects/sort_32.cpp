// The unstable sorts of 32-bit numbers.
#include "tests/library/subjects/adapters.hpp"
#include "tests/library/subjects/instances.hpp"

namespace hipladder {

HIPLADDER_SORT_INSTANCES(template);

test::Families test::sort_32_subjects() {
  return {
      sorts<Takes::rows, EitherWay, std::uint32_t, std::int32_t, float>(),
      sorts<Takes::segments, EitherWay, std::uint32_t, std::int32_t, float>(),
      pair_sorts<Takes::rows, EitherWay, int, std::uint32_t, std::int32_t, float>(),
      pair_sorts<Takes::rows, EitherWay, Record<300, 4>, float>(),
  };
}

}  // namespace hipladder
