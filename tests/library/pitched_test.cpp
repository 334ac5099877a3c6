// Every call over PitchedRows. Each trial also shows that what lies between the rows stays as it
// was, and a guard follows the last row's last key.
#include <algorithm>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

class Pitched : public OnEachDevice {
 protected:
  /// Only top-k takes the k.
  Trial of_rows(const Family& family, PitchedRows rows, std::size_t k) {
    Trial trial = trials.of_rows(family, {rows.count, rows.length}, std::min(k, rows.length));
    trial.pitch = rows.pitch;
    trial.has_scratch = trials.below(2) == 0;
    return trial;
  }

  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(Pitched);

// A pitch of whole vectors must not let a wide load or store reach past the end of a row.
TEST_P(Pitched, ShortRows) {
  for (const Family& family : all_families()) {
    if (family[0].takes == Takes::segments) continue;
    for (const PitchedRows rows :
         {PitchedRows{0, 5, 9}, PitchedRows{3, 0, 2}, PitchedRows{1, 7, 9}, PitchedRows{9, 1, 3},
          PitchedRows{37, 8, 8}, PitchedRows{37, 16, 17}, PitchedRows{37, 13, 16},
          PitchedRows{21, 64, 80}, PitchedRows{3, 300, 1001}}) {
      ASSERT_TRUE(passes(of_rows(family, rows, 5)));
    }
  }
}

TEST_P(Pitched, RowsThatFillSeveralTiles) {
  for (const Family& family : all_families()) {
    if (family[0].takes == Takes::segments) continue;
    const std::size_t keys = scaled_for(family[0], 1 << 14);
    ASSERT_TRUE(passes(of_rows(family, {keys / 24 + 1, 24, 27}, 5)));
    ASSERT_TRUE(passes(of_rows(family, {2, keys + 16, keys + 32 + trials.below(2)}, 40)));
  }
}

TEST_P(Pitched, EachRouteOfTopK) {
  const Subject subject = subject_of(Operation::top_k, Takes::rows, "f32");
  for (const std::size_t length : {3000, 12000, 40000}) {
    for (const std::size_t k : {100, 300, 9000})
      ASSERT_TRUE(passes(of_rows({subject}, {2, length, length + 7}, k)));
  }
}

TEST_P(Pitched, APitchOfAMillion) {
  for (const Operation operation :
       {Operation::sort, Operation::sort_pairs, Operation::argsort, Operation::top_k}) {
    const Subject subject = subject_of(operation, Takes::rows, "f32");
    ASSERT_TRUE(passes(of_rows({subject}, {3, 50, 1000000 + trials.below(2)}, 5)));
  }
}

}  // namespace
}  // namespace hipladder::test
