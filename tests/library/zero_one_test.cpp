// A network that sorts every input of zeros and ones sorts everything. A comparator that is missing
// can hide from random keys, but not from these.
#include <algorithm>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

class ZeroOne : public OnEachDevice {
 protected:
  /// With a key for each bit: the lowest byte is the least significant, in records too.
  template <typename BitAt>
  testing::AssertionResult sorts(const Subject& subject, Rows rows, BitAt bit_at) {
    Trial trial = trials.of_rows({subject}, rows);
    const std::size_t size = subject.key.element.size;
    trial.keys.assign(trial.key_count() * size, record_seal);
    for (std::size_t i = 0; i < trial.key_count(); ++i)
      trial.keys[i * size] += bit_at(i / rows.length, i % rows.length) ? 1 : 0;
    return passes(trial);
  }

  testing::AssertionResult sorts_every_input(const Subject& subject, std::size_t length) {
    return sorts(subject, {std::size_t{1} << length, length},
                 [](std::size_t row, std::size_t column) { return (row >> column & 1) != 0; });
  }

  /// Each row is two sorted runs, so that the last stage alone has to sort it.
  testing::AssertionResult merges(const Subject& subject, Rows rows) {
    std::size_t half = 1;
    while (2 * half < rows.length) half *= 2;
    std::vector<std::size_t> zeros(2 * rows.count);
    for (std::size_t i = 0; i < zeros.size(); ++i)
      zeros[i] = trials.below(1 + (i % 2 == 0 ? half : rows.length - half));
    return sorts(subject, rows, [&](std::size_t row, std::size_t column) {
      return column % half >= zeros[2 * row + column / half];
    });
  }

  /// One for each rule by which the engine compares.
  Family subjects{subject_of(Operation::sort, Takes::rows, "u32"),
                  subject_of(Operation::argsort, Takes::rows, "u16"),
                  subject_of(Operation::argsort, Takes::rows, "record3")};
  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(ZeroOne);

TEST_P(ZeroOne, EveryInputOfUpTo10Keys) {
  for (const Subject& subject : subjects) {
    for (std::size_t length = 2; length <= 10; ++length)
      ASSERT_TRUE(sorts_every_input(subject, length));
  }
}

TEST_P(ZeroOne, LargeEveryInputOf16Keys) { ASSERT_TRUE(sorts_every_input(subjects[0], 16)); }

TEST_P(ZeroOne, LargeSampleOfMerges) {
  for (const Subject& subject : subjects) {
    for (const std::size_t length : {32, 100, 1024, 20000})
      ASSERT_TRUE(merges(subject, {scaled_for(subject, 80000) / length, length}));
  }
}

}  // namespace
}  // namespace hipladder::test
