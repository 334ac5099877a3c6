// top_k against the standard library. Each trial also shows that the input stays as it was, and
// that the promised scratch is enough at any address.
#include <algorithm>
#include <string>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using verify::Distribution;

class TopK : public OnEachDevice {
 protected:
  Families families = families_of(Operation::top_k, Takes::rows);
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(TopK);

TEST_P(TopK, ShortRows) {
  for (const Family& family : families) {
    for (const std::size_t length : {1, 2, 3, 8, 33, 100, 256}) {
      for (const std::size_t k : {std::size_t{0}, std::size_t{1}, (length + 1) / 2, length}) {
        const std::size_t count = scaled_for(family[0], 3000) / length + 1;
        ASSERT_TRUE(passes(trials.of_rows(family, {count, length}, k)));
      }
    }
    ASSERT_TRUE(passes(trials.of_rows(family, {0, 5000}, 3)));
  }
}

TEST_P(TopK, LengthsAroundEachTileSize) {
  for (const Family& family : families) {
    for (const std::size_t length : around_powers_of_two(9, 13)) {
      if (length > scaled_for(family[0], 1 << 15) + 1) break;
      ASSERT_TRUE(passes(trials.of_rows(family, {2, length}, 1 + trials.below(70))));
    }
  }
}

TEST_P(TopK, KAroundEachChangeOfRoute) {
  for (const Family& family : families) {
    const std::size_t length = scaled_for(family[0], 11000);
    for (const std::size_t k : {256, 257, 1024, 1025, 2048, 2049}) {
      if (k < length) {
        ASSERT_TRUE(passes(trials.of_rows(family, {2, length}, k)));
      }
    }
    ASSERT_TRUE(passes(trials.of_rows(family, {1, length}, length)));
  }
}

// Sorted input makes every key a candidate, and ties must survive a second round in order.
TEST_P(TopK, EveryDistributionAndDirection) {
  for (const Family& family : families) {
    for (const auto& named : verify::distribution_names) {
      Trial trial = trials.of_rows(family, {1, scaled_for(family[0], 36000)}, 40);
      trial.distribution = named.second;
      ASSERT_TRUE(passes(trial));
      if (trial.subject.directions != Directions::both) continue;
      trial.increasing = !trial.increasing;
      ASSERT_TRUE(passes(trial));
    }
  }
}

TEST_P(TopK, NeedsNoScratchWhereItAsksForNone) {
  const Subject subject = subject_of(Operation::top_k, Takes::rows, "f32");
  for (const Rows rows : {Rows{4, 100}, Rows{2, 5000}}) {
    const Experiment experiment(trials.of_rows({subject}, rows, 10));
    Call call = experiment.arguments();
    ASSERT_EQ(subject.scratch_bytes(call), 0U);
    call.scratch = nullptr;
    ASSERT_EQ(subject.call(call), hipSuccess);
    ASSERT_TRUE(experiment.is_right());
  }
}

TEST_P(TopK, LargeRowsTakeSeveralRounds) {
  for (const Family& family : families) {
    if (scaled_for(family[0], 4) == 0) continue;
    for (const std::size_t k : {128, 1000}) {
      Trial trial = trials.of_rows(family, {k == 128 ? 2U : 1U, 80021}, k);
      if (k == 128) trial.distribution = Distribution::uniform;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// With this many rows each gets one block, which then reads it in many batches.
TEST_P(TopK, LargeBatchOfLongRows) {
  Trial trial = trials.of_rows({subject_of(Operation::top_k, Takes::rows, "f32")}, {257, 8200}, 5);
  trial.distribution = Distribution::uniform;
  ASSERT_TRUE(passes(trial));
}

// Numbers with a k past 256 are selected by their digits, and the winners are then sorted.
TEST_P(TopK, SelectionWithKAroundEachTileSize) {
  for (const Family& family : families) {
    if (family[0].key.kind == KeyType::Kind::record) continue;
    for (const std::size_t k : {256, 257, 2048, 2049, 4096, 4097, 8192, 8193, 10007}) {
      Trial trial = trials.of_rows(family, {1, 10007}, k);
      ASSERT_TRUE(passes(trial));
      trials.add_outliers(trial, Distribution::few, 50);
      ASSERT_TRUE(passes(trial));
    }
  }
}

// Blocks that share a row must agree on which of the keys that tie with the k-th are taken.
TEST_P(TopK, LargeRowsAreSelectedBySeveralBlocks) {
  for (const Family& family : families) {
    if (family[0].key.kind == KeyType::Kind::record) continue;
    for (const auto& named : verify::distribution_names) {
      Trial trial = trials.of_rows(family, {1, 40003}, 257 + trials.below(9000));
      trial.distribution = named.second;
      ASSERT_TRUE(passes(trial));
    }
    ASSERT_TRUE(passes(trials.of_rows(family, {2, 33001}, 33001)));
  }
}

// Up to this length, a winner of 16 bits shares one word of 32 with its index.
TEST_P(TopK, WinnersOfNarrowKeysAroundTheLongestNarrowRow) {
  for (const std::size_t length : {32768, 32769}) {
    for (const Distribution distribution : {Distribution::sorted, Distribution::extremes}) {
      Trial trial =
          trials.of_rows({subject_of(Operation::top_k, Takes::rows, "f16")}, {1, length}, 8000);
      trial.distribution = distribution;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// Of the extremes, a quarter are below zero, a sixth are zeros, and a third are NaNs.
TEST_P(TopK, KthPlaceAmongZerosOrNans) {
  for (const std::string key : {"f16", "f32", "f64"}) {
    for (const std::size_t sixths : {1, 2, 4, 5}) {
      const std::size_t length = key == "f32" ? 36000 : 9000;
      Trial trial = trials.of_rows({subject_of(Operation::top_k, Takes::rows, key)}, {1, length},
                                   length / 6 * sixths);
      trial.distribution = Distribution::extremes;
      trial.increasing = sixths == 2 || sixths == 5;
      ASSERT_TRUE(passes(trial));
    }
  }
}

class TopKOfSegments : public OnEachDevice {
 protected:
  Families families = families_of(Operation::top_k, Takes::segments);
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(TopKOfSegments);

TEST_P(TopKOfSegments, EmptyOnesAreAllSpare) {
  for (const Family& family : families) {
    for (const std::size_t longest : {0, 1, 2000}) {
      ASSERT_TRUE(passes(trials.of_segments(family, {}, longest, 3)));
      ASSERT_TRUE(passes(trials.of_segments(family, {0, 0, 0}, longest, 3)));
    }
  }
}

TEST_P(TopKOfSegments, ShortOnesWithKUpToAndPastLongest) {
  for (const Family& family : families) {
    for (const std::size_t longest : {1, 5, 33, 300}) {
      for (const std::size_t k : {std::size_t{0}, std::size_t{1}, longest / 2 + 1, longest + 3}) {
        const auto lengths = trials.lengths_up_to(longest, scaled_for(family[0], 64) + 8);
        ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest, k)));
      }
    }
  }
}

TEST_P(TopKOfSegments, LongOnesAmongShortOnes) {
  for (const Family& family : families) {
    const std::size_t longest = std::max<std::size_t>(scaled_for(family[0], 24000), 1025);
    const std::vector<std::size_t> lengths{3, 1023, 0, 1024, 1025, 40, longest, 1, longest / 3};
    for (const std::size_t k : {std::size_t{7}, std::size_t{256}, std::size_t{257}, longest / 2})
      ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest, k)));
  }
}

TEST_P(TopKOfSegments, TiesAndNansInALongOneUnderALooseLongest) {
  const Subject subject = subject_of(Operation::top_k, Takes::segments, "f32");
  for (const Distribution distribution :
       {Distribution::equal, Distribution::few, Distribution::extremes}) {
    for (const std::size_t k : {20, 700}) {
      Trial trial = trials.of_segments({subject}, {9, 35000, 600}, 100000, k);
      trial.distribution = distribution;
      ASSERT_TRUE(passes(trial));
    }
  }
}

TEST_P(TopKOfSegments, OnePastLongestIsSelectedFromToo) {
  for (const Family& family : families) {
    for (const std::size_t bound : {0, 64, 1024, 3000, 18000}) {
      const std::size_t longest = scaled_for(family[0], bound);
      const std::vector<std::size_t> lengths{longest + 1, longest, 0, scaled_for(family[0], 18009)};
      ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest, bound == 3000 ? 300 : 6)));
    }
  }
}

TEST_P(TopKOfSegments, ThousandsOfTinyOnes) {
  for (const Family& family : families) {
    const auto lengths = trials.lengths_up_to(9, scaled_for(family[0], 5000));
    ASSERT_TRUE(passes(trials.of_segments(family, lengths, 8, 4)));
  }
}

}  // namespace
}  // namespace hipladder::test
