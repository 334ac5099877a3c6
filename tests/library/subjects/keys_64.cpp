// Keys of 64 bits.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families keys_64_subjects() {
  return {
      sorts<Takes::rows, EitherWay, std::uint64_t, std::int64_t, double>(),
      argsorts<Takes::rows, EitherWay, std::uint64_t, std::int64_t, double>(),
      top_ks<Takes::rows, EitherWay, std::uint64_t, std::int64_t, double>(),
  };
}

}  // namespace hipladder::test
