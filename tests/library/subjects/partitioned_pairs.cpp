// Layouts of pairs that only the partition is compiled for.
#include "tests/library/subjects/adapters.hpp"

namespace hipladder::test {

Families partitioned_pairs_subjects() {
  return {
      pair_partitions<EitherWay, OddSized, std::int16_t, __half>(),
      pair_partitions<EitherWay, std::uint64_t, std::int64_t, double>(),
  };
}

}  // namespace hipladder::test
