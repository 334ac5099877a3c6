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
    if (family[0].takes == Takes::segments) all.push_back(family);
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
      std::vector<std::size_t> lengths(scaled_for(family[0], 64) + 8);
      for (std::size_t& length : lengths) length = trials.below(longest + 1);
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

TEST_P(SortedSegments, OnePastLongestIsLeftAsItWas) {
  for (const Family& family : segment_sorts()) {
    for (const std::size_t bound : {1, 64, 1024, 1500, 9000}) {
      const std::size_t longest = std::max<std::size_t>(scaled_for(family[0], bound), 1);
      const std::vector<std::size_t> lengths{longest + 1, longest, 1, 2 * longest + 3};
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

}  // namespace
}  // namespace hipladder::test
