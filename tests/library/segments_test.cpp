// sort, sort_pairs and argsort over Segments, against the standard library.
#include <algorithm>
#include <cstdint>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

Families segment_sorts() {
  Families all;
  for (const Family& family : all_families()) {
    if (family[0].takes == Takes::segments && family[0].operation != Operation::top_k)
      all.push_back(family);
  }
  return all;
}

class SortedSegments : public OnEachDevice {
 protected:
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(SortedSegments);

TEST_P(SortedSegments, NoneOrOnlyEmptyOnes) {
  for (const Family& family : segment_sorts()) {
    for (const std::size_t longest : {0, 1, 2000}) {
      ASSERT_TRUE(passes(trials.of_segments(family, {}, longest)));
      ASSERT_TRUE(passes(trials.of_segments(family, {0, 0, 0}, longest)));
    }
  }
}

TEST_P(SortedSegments, ShortOnesOfRandomLengths) {
  for (const Family& family : segment_sorts()) {
    for (const std::size_t longest : {1, 2, 5, 33, 300}) {
      const auto lengths = trials.lengths_up_to(longest, scaled_for(family[0], 64) + 8);
      ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest)));
    }
  }
}

TEST_P(SortedSegments, LengthsAroundEachTileSizeAmongEmptyOnes) {
  for (const Family& family : segment_sorts()) {
    const std::size_t longest = scaled_for(family[0], 1 << 14) + 1;
    std::vector<std::size_t> lengths{0};
    for (const std::size_t length : around_powers_of_two(1, 14)) {
      if (length > longest) break;
      lengths.insert(lengths.begin() + static_cast<int>(trials.below(lengths.size())), {length, 0});
    }
    ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest)));
  }
}

TEST_P(SortedSegments, OnePastLongestIsSortedToo) {
  for (const Family& family : segment_sorts()) {
    for (const std::size_t bound : {0, 1, 64, 1500, 9000}) {
      const std::size_t longest = scaled_for(family[0], bound);
      const std::vector<std::size_t> lengths{longest + 1, longest, 1, scaled_for(family[0], 9100),
                                             3};
      ASSERT_TRUE(passes(trials.of_segments(family, lengths, longest)));
    }
  }
}

TEST_P(SortedSegments, LargeOnesTakeEveryKindOfLaunch) {
  for (const Family& family : segment_sorts()) {
    std::vector<std::size_t> lengths{70000, 3, 0, 33000, 300000};
    for (std::size_t& length : lengths) length = scaled_for(family[0], length);
    Trial trial = trials.of_segments(family, lengths, lengths.back());
    trial.distribution = verify::Distribution::bits;
    ASSERT_TRUE(passes(trial));
  }
}

TEST_P(SortedSegments, LargeOverestimateOfLongest) {
  for (const Operation operation : {Operation::sort, Operation::argsort}) {
    Trial trial = trials.of_segments({subject_of(operation, Takes::segments, "f32")},
                                     {5, 0, 9000, 1025}, SIZE_MAX);
    // Narrow offsets bound the length themselves, so that narrow indices still do.
    trial.wide_offsets = operation == Operation::sort;
    trial.wide_indices = false;
    ASSERT_TRUE(passes(trial));
  }
}

// Those of nine keys are longer than the hint.
TEST_P(SortedSegments, ThousandsOfTinyOnes) {
  for (const Family& family : segment_sorts()) {
    const auto lengths = trials.lengths_up_to(9, scaled_for(family[0], 3000) + 100);
    ASSERT_TRUE(passes(trials.of_segments(family, lengths, 8)));
  }
}

TEST_P(SortedSegments, TinyAndLongOnesBreakTiesTheSameWayEachTime) {
  for (const Family& family : segment_sorts()) {
    const std::size_t tile = scaled_for(family[0], 1 << 13);
    std::vector<std::size_t> lengths = trials.lengths_up_to(20, 200);
    for (const std::size_t length : {tile / 8 + 1, tile / 2 + 1, tile, tile + 1})
      lengths[trials.below(lengths.size())] = length;
    // Neighbours that are too many for one tile.
    lengths.insert(lengths.begin() + 100, 5, tile / 3);
    Trial trial = trials.of_segments(family, lengths, tile + 1);
    trial.distribution = verify::Distribution::extremes;
    ASSERT_TRUE(passes_twice_alike(trial));
  }
}

TEST_P(SortedSegments, TinyOnesUnderALooseLongest) {
  for (const Family& family : segment_sorts()) {
    for (const std::size_t bound : {65, 1025, 20000}) {
      const std::size_t longest = scaled_for(family[0], bound) + 12;
      ASSERT_TRUE(passes(trials.of_segments(family, trials.lengths_up_to(12, 50), longest)));
    }
  }
}

// The more segments there are, the more of them a block takes, up to 1024.
TEST_P(SortedSegments, LargeCountsMakeLargeBatches) {
  const Subject stable = subject_of(Operation::argsort, Takes::segments, "f32");
  ASSERT_TRUE(passes(trials.of_segments({stable}, trials.lengths_up_to(12, 20001), 12)));

  // Mostly empty, to save time, but for a stretch in which a batch fills several tiles.
  std::vector<std::size_t> lengths(2048 * 1024 + 77);
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (i < 3000 || trials.below(256) == 0) lengths[i] = trials.below(31);
  }
  lengths.back() = 30;
  ASSERT_TRUE(passes(
      trials.of_segments({subject_of(Operation::sort, Takes::segments, "f32")}, lengths, 30)));
}

}  // namespace
}  // namespace hipladder::test
