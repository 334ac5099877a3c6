// top_k against the standard library. Each trial also shows that the input stays as it was, and
// that the promised scratch is enough at any address.
#include <algorithm>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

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
    ASSERT_EQ(subject.scratch_bytes(rows, 10), 0U);
    const Experiment experiment(trials.of_rows({subject}, rows, 10));
    Call call = experiment.arguments();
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
      if (k == 128) trial.distribution = verify::Distribution::uniform;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// With this many rows each gets one block, which then reads it in many batches.
TEST_P(TopK, LargeBatchOfLongRows) {
  Trial trial = trials.of_rows({subject_of(Operation::top_k, Takes::rows, "f32")}, {257, 8200}, 5);
  trial.distribution = verify::Distribution::uniform;
  ASSERT_TRUE(passes(trial));
}

}  // namespace
}  // namespace hipladder::test
