// The sorts with scratch. They partition only rows of very many keys, so most of these tests ask
// for a Division, which takes short rows through the same kernels.
#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using verify::Distribution;

// For a row of just over three tiles.
constexpr Division one_level{512, 50};
constexpr Division two_levels{4, 50};
constexpr Division three_levels{4, 15};
constexpr Division overflowing{4, 250};

class Partition : public OnEachDevice {
 protected:
  Trial divided(const Family& family, Division division, std::size_t count = 1) {
    Trial trial = trials.of_rows(family, {count, scaled_for(family[0], 25000) + trials.below(500)});
    trial.division = division;
    return trial;
  }

  Families families = families_that_partition();
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(Partition);

TEST_P(Partition, OneTwoAndThreeLevels) {
  for (const Family& family : families) {
    for (const Division division : {one_level, two_levels, three_levels}) {
      Trial trial = divided(family, division);
      trial.distribution = Distribution::bits;
      ASSERT_TRUE(passes(trial));
    }
  }
}

TEST_P(Partition, BucketsThatOverflowTheirTile) {
  for (const Family& family : families) {
    for (const Distribution distribution : {Distribution::bits, Distribution::extremes}) {
      Trial trial = divided(family, overflowing);
      trial.distribution = distribution;
      ASSERT_TRUE(passes(trial));
    }
  }
}

TEST_P(Partition, SeveralRowsWithAndWithoutAPitch) {
  for (const Family& family : families) {
    ASSERT_TRUE(passes(divided(family, one_level, 2)));
    Trial trial = divided(family, two_levels, 3);
    trial.pitch = trial.rows.length + 1 + trials.below(9);
    ASSERT_TRUE(passes(trial));
  }
}

TEST_P(Partition, LargeSweepOfDistributions) {
  for (const Family& family : families) {
    for (const auto& named : verify::distribution_names) {
      Trial trial = divided(family, trials.below(2) == 0 ? one_level : two_levels);
      trial.distribution = named.second;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// Outliers stretch a bucket's range, so that its other keys crowd into a few bins.
TEST_P(Partition, ClumpsAndHeavyDuplicatesAmongOutliers) {
  for (const Family& family : families) {
    Trial clumped = divided(family, one_level);
    trials.add_outliers(clumped, Distribution::uniform, 1000);
    ASSERT_TRUE(passes(clumped));
    Trial duplicated = divided(family, two_levels);
    trials.add_outliers(duplicated, Distribution::equal, 3);
    ASSERT_TRUE(passes(duplicated));
  }
}

// Atomics scatter in any order. Values, signs of zero and NaN payloads would show it.
TEST_P(Partition, LargeSampleOfTiesBreaksTheSameWayEachTime) {
  for (const Family& family : families) {
    const Subject& subject = family.back();
    if (subject.operation == Operation::argsort || subject.key.kind != KeyType::Kind::floating)
      continue;
    for (const Division division : {two_levels, overflowing}) {
      Trial trial = divided({subject}, division);
      trials.add_outliers(trial, Distribution::extremes, 4);
      ASSERT_TRUE(passes_twice_alike(trial));
    }
    // Ties too few to get buckets of their own.
    Trial trial = divided({subject}, one_level);
    trials.add_outliers(trial, Distribution::uniform, 200, Distribution::extremes);
    ASSERT_TRUE(passes_twice_alike(trial));
  }
}

class Counting : public OnEachDevice {
 protected:
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(Counting);

// One block sorts a row of the first two lengths. The third fills its last tile.
TEST_P(Counting, ArgsortsOfLongerRowsOfNarrowKeys) {
  for (const Family& family : families_of(Operation::argsort, Takes::rows)) {
    if (family[0].key.element.size > 2) continue;
    for (const Rows rows : {Rows{3, 8193}, Rows{1, 16384}, Rows{3, 18432}, Rows{2, 50001}}) {
      for (const Distribution distribution :
           {Distribution::bits, Distribution::equal, Distribution::extremes}) {
        Trial trial = trials.of_rows(family, rows);
        trial.pitch = rows.length + trials.below(3);
        trial.distribution = distribution;
        trial.has_scratch = true;
        ASSERT_TRUE(passes(trial));
      }
    }
  }
}

// Wide indices carry the keys between passes, and narrow ones cannot.
TEST_P(Counting, RowOfFloatsWithZerosAndNans) {
  for (const bool wide_indices : {false, true}) {
    Trial trial = trials.of_rows({subject_of(Operation::argsort, Takes::rows, "f32")}, {1, 70001});
    trial.has_scratch = true;
    trial.wide_indices = wide_indices;
    trial.distribution = Distribution::extremes;
    ASSERT_TRUE(passes(trial));
  }
}

TEST_P(Counting, ManyRowsOfABlockEach) {
  const Subject subject = subject_of(Operation::argsort, Takes::rows, "f32");
  for (const Distribution distribution : {Distribution::bits, Distribution::extremes}) {
    Trial trial = trials.of_rows({subject}, {32, 8193 + trials.below(8192)});
    trial.pitch = trial.rows.length + trials.below(3);
    trial.distribution = distribution;
    ASSERT_TRUE(passes(trial));
  }
}

class WithScratch : public WithDevice {
 protected:
  static Families sorts() {
    Families all;
    for (const Family& family : all_families()) {
      if (family[0].operation != Operation::top_k) all.push_back(family);
    }
    return all;
  }

  Trials trials{0};
};

TEST_F(WithScratch, SizeIsAtMostACopyAndATenth) {
  for (const Family& family : sorts()) {
    const Subject& subject = family[0];
    if (subject.takes == Takes::segments) continue;
    const std::size_t item = subject.key.element.size +
                             (subject.operation == Operation::argsort ? 4 : subject.value.size);
    for (const std::size_t count : {0, 1, 3, 1000}) {
      for (const std::size_t length : around_powers_of_two(0, 28)) {
        Call call;
        call.rows = {count, length};
        const std::size_t copy = subject.partitions ? count * length * item : 0;
        ASSERT_LE(subject.scratch_bytes(call), copy + copy / 10)
            << trials.of_rows(family, call.rows).describe();
      }
    }
  }
}

TEST_F(WithScratch, NullIsFineWhereNoneIsAskedFor) {
  for (const Family& family : sorts()) {
    Trial trial = family[0].takes == Takes::rows ? trials.of_rows(family, {3, 200})
                                                 : trials.of_segments(family, {200, 0, 7}, 1 << 12);
    trial.has_scratch = true;
    const Experiment experiment(trial);
    Call call = experiment.arguments();
    ASSERT_EQ(call.scratch_bytes, 0U) << trial.describe();
    call.scratch = nullptr;
    ASSERT_EQ(trial.subject.call(call), hipSuccess) << trial.describe();
    ASSERT_TRUE(experiment.is_right());
  }
}

TEST_F(WithScratch, SegmentsAskForNoneHoweverLong) {
  for (const Family& family : sorts()) {
    if (family[0].takes == Takes::rows) continue;
    Trial trial = trials.of_segments(family, {5}, 1 << 28);
    trial.has_scratch = true;
    EXPECT_EQ(Experiment(trial).arguments().scratch_bytes, 0U) << trial.describe();
  }
}

TEST_F(WithScratch, SmallJobsMergeTheirRunsByRank) {
  for (const Family& family : families_that_partition()) {
    if (family[0].operation != Operation::sort) continue;
    for (const auto& named : verify::distribution_names) {
      Trial trial = trials.of_rows(family, {1 + trials.below(2), 8193 + trials.below(2) * 2047});
      trial.pitch = trial.rows.length + trials.below(3);
      trial.distribution = named.second;
      trial.has_scratch = true;
      ASSERT_GT(Experiment(trial).arguments().scratch_bytes, 0U) << trial.describe();
      ASSERT_TRUE(passes(trial));
    }
    Trial longest = trials.of_rows(family, {1, 1 << 16});
    longest.has_scratch = true;
    ASSERT_TRUE(passes(longest));
  }
}

TEST_F(WithScratch, ArgsortsOfNarrowKeysInOneBlock) {
  for (const Family& family : families_of(Operation::argsort, Takes::rows)) {
    if (family[0].key.element.size > 2) continue;
    for (const Rows rows : {Rows{3, 1025}, Rows{2, 8192}, Rows{1400, 100}}) {
      for (const Distribution distribution : {Distribution::bits, Distribution::extremes}) {
        Trial trial = trials.of_rows(family, rows);
        trial.distribution = distribution;
        trial.has_scratch = true;
        ASSERT_TRUE(passes(trial));
      }
    }
  }
}

TEST_F(WithScratch, LargeArrays) {
  for (const Operation operation : {Operation::sort, Operation::sort_pairs, Operation::argsort}) {
    const Subject subject = subject_of(operation, Takes::rows, "f32");
    Trial trial = trials.of_rows({subject}, {1, 300000});
    trial.distribution = Distribution::bits;
    trial.has_scratch = true;
    ASSERT_GT(Experiment(trial).arguments().scratch_bytes, 0U) << trial.describe();
    ASSERT_TRUE(passes(trial));
  }
  // One such row is argsorted by counting, and several by a partition.
  Trial rows = trials.of_rows({subject_of(Operation::argsort, Takes::rows, "f32")}, {2, 30000});
  rows.has_scratch = true;
  ASSERT_GT(Experiment(rows).arguments().scratch_bytes, 0U);
  ASSERT_TRUE(passes(rows));
}

}  // namespace
}  // namespace hipladder::test
