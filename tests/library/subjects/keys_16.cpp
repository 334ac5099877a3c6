// Keys of 16 bits.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {
namespace {

/// HIP-CPU has no bfloat16, and the library only declares the name there.
template <typename T, typename = void>
struct BfloatOrHalf {
  using type = __half;
};

template <typename T>
struct BfloatOrHalf<T, std::void_t<decltype(sizeof(T))>> {
  using type = T;
};

using Bfloat = BfloatOrHalf<hip_bfloat16>::type;

}  // namespace

Families keys_16_subjects() {
  return {
      sorts<Takes::rows, EitherWay, std::uint16_t, std::int16_t, __half, Bfloat>(),
      argsorts<Takes::rows, EitherWay, std::uint16_t, std::int16_t, __half, Bfloat>(),
      top_ks<Takes::rows, EitherWay, std::uint16_t, std::int16_t, __half, Bfloat>(),
  };
}

}  // namespace hipladder::test
