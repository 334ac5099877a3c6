// Argsort and top-k of 32-bit numbers.
#include "tests/library/subjects/adapters.hpp"
#include "tests/library/subjects/instances.hpp"

namespace hipladder {

HIPLADDER_STABLE_INSTANCES(template);

test::Families test::stable_32_subjects() {
  return {
      argsorts<Takes::rows, EitherWay, std::uint32_t, std::int32_t, float>(),
      argsorts<Takes::segments, EitherWay, std::int32_t, float>(),
      top_ks<Takes::rows, EitherWay, std::uint32_t, std::int32_t, float>(),
      top_ks<Takes::segments, EitherWay, std::int32_t, float>(),
  };
}

}  // namespace hipladder
