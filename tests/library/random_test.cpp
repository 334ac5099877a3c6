// Calls whose every argument is drawn at random, for the shapes that no sweep has thought of.
// Each repetition draws others:  library_tests --gtest_filter='Random*' --gtest_repeat=100
#include <algorithm>
#include <map>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

/// From 1 to `limit`, with each number of digits about as likely.
std::size_t size_up_to(Trials& trials, std::size_t limit) {
  std::size_t digits = 1;
  while (limit >> digits != 0) ++digits;
  return 1 + trials.below(limit >> trials.below(digits));
}

Trial any_trial(Trials& trials, const Family& family) {
  const std::size_t keys = scaled_for(family[0], 100000);
  const std::size_t length = size_up_to(trials, keys);
  const std::size_t count = size_up_to(trials, std::min<std::size_t>(keys / length, 500));
  const std::size_t k = size_up_to(trials, length);
  Trial trial = family[0].takes == Takes::rows
                    ? trials.of_rows(family, {count, length}, k)
                    : trials.of_segments(family, trials.lengths_up_to(length, count),
                                         length - trials.below(length / 4 + 1), k);
  if (trials.below(3) == 0) trial.pitch = length + trials.below(20);
  trial.has_scratch = trials.below(2) == 0;
  return trial;
}

using Random = OnEachDevice;
INSTANTIATE_ON_DEVICES(Random);

TEST_P(Random, LargeSampleOfCalls) {
  static std::map<unsigned, unsigned> repetitions;
  Trials trials(2 * repetitions[device()]++ + device());
  for (const Family& family : all_families()) {
    for (int round = 0; round < 24; ++round) ASSERT_TRUE(passes(any_trial(trials, family)));
  }
}

}  // namespace
}  // namespace hipladder::test
