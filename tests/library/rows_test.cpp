// sort, sort_pairs and argsort over one array and Rows, against the standard library.
#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

Families row_sorts() {
  Families all;
  for (const Operation operation : {Operation::sort, Operation::sort_pairs, Operation::argsort}) {
    for (const Family& family : families_of(operation, Takes::rows)) all.push_back(family);
  }
  return all;
}

class SortedRows : public OnEachDevice {
 protected:
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(SortedRows);

TEST_P(SortedRows, EveryTypeDistributionAndDirection) {
  for (const Family& family : row_sorts()) {
    for (const Subject& subject : family) {
      for (const auto& named : verify::distribution_names) {
        Trial trial = trials.of_rows({subject}, {2, scaled_for(subject, 300) + 20});
        trial.distribution = named.second;
        ASSERT_TRUE(passes(trial));
        if (subject.directions != Directions::both) continue;
        trial.increasing = !trial.increasing;
        ASSERT_TRUE(passes(trial));
      }
    }
  }
}

TEST_P(SortedRows, EveryShortLength) {
  for (const Family& family : row_sorts()) {
    for (std::size_t length = 0; length <= 18; ++length) {
      for (const std::size_t count : {0, 1, 37})
        ASSERT_TRUE(passes(trials.of_rows(family, {count, length})));
    }
  }
}

TEST_P(SortedRows, ShortRowsThatFillSeveralTiles) {
  for (const Family& family : row_sorts()) {
    for (const std::size_t length : {1, 2, 3, 4, 31, 32, 100}) {
      const std::size_t count = scaled_for(family[0], 10000) / length + 1;
      ASSERT_TRUE(passes(trials.of_rows(family, {count, length})));
    }
  }
}

TEST_P(SortedRows, LengthsAroundEachTileSize) {
  for (const Family& family : row_sorts()) {
    for (const std::size_t length : around_powers_of_two(5, 14)) {
      if (length > scaled_for(family[0], 1 << 14) + 1) break;
      ASSERT_TRUE(
          passes(trials.of_rows(family, {length < 2000 ? 1 + trials.below(3) : 1, length})));
    }
  }
}

TEST_P(SortedRows, SeveralRowsOfSeveralTiles) {
  for (const Family& family : row_sorts())
    ASSERT_TRUE(passes(trials.of_rows(family, {3, scaled_for(family[0], 1 << 14) + 77})));
}

// plan_test.cpp shows that this is long enough.
TEST_P(SortedRows, LargeRowsTakeEveryKindOfLaunch) {
  for (const Family& family : row_sorts()) {
    for (const std::size_t length : {50000, 150000, 300000}) {
      Trial trial = trials.of_rows(family, {1, scaled_for(family[0], length)});
      trial.distribution = verify::Distribution::bits;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// Only past a mebibyte do numbers get the largest tiles.
TEST_P(SortedRows, LargeBatchesTakeTheLargestTiles) {
  for (const Family& family : row_sorts()) {
    const Subject& subject = family[0];
    if (subject.key.kind == KeyType::Kind::record || scaled_for(subject, 2) == 0) continue;
    const std::size_t tile = scaled_for(subject, 1 << 13);
    for (const std::size_t length : {std::size_t{24}, tile - 1, tile + 1, 2 * tile, 11 * tile + 5})
      ASSERT_TRUE(passes(trials.of_rows(family, {32 * tile / length + 1, length})));
  }
}

}  // namespace
}  // namespace hipladder::test
