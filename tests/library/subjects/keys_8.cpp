// Keys of 8 bits.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families keys_8_subjects() {
  return {
      sorts<Takes::rows, EitherWay, std::uint8_t, std::int8_t>(),
      sorts<Takes::segments, EitherWay, std::uint8_t>(),
      argsorts<Takes::rows, EitherWay, std::uint8_t, std::int8_t>(),
      top_ks<Takes::rows, EitherWay, std::uint8_t, std::int8_t>(),
  };
}

}  // namespace hipladder::test
