// The checks of the other tests can fail: each rejects a result that is spoilt in one place.
#include <gmock/gmock.h>

#include <string>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t length = 100;

class Harness : public WithDevice {
 protected:
  /// Flips the lowest bit of the byte at `offset` in one of the arrays, after a right call.
  static std::string verdict_on(const Trial& trial, void* Call::*array, std::ptrdiff_t offset) {
    const Experiment experiment(trial);
    EXPECT_EQ(experiment.enqueue(), hipSuccess);
    EXPECT_TRUE(experiment.is_right());

    unsigned char* const address =
        static_cast<unsigned char*>(experiment.arguments().*array) + offset;
    unsigned char byte = 0;
    copy(&byte, address, 1, hipMemcpyDeviceToHost, experiment.stream());
    byte ^= 1;
    copy(address, &byte, 1, hipMemcpyHostToDevice, experiment.stream());
    return experiment.is_right().message();
  }

  Trial of_row(Operation operation) {
    return trials.of_rows({subject_of(operation, Takes::rows, "u32")}, {1, length}, 5);
  }

  Trials trials{0};
};

TEST_F(Harness, RejectsAWrongKeyValueOrIndex) {
  EXPECT_THAT(verdict_on(of_row(Operation::sort), &Call::keys, 8), HasSubstr("wrong key at 2"));
  EXPECT_THAT(verdict_on(of_row(Operation::argsort), &Call::keys, 8), HasSubstr("wrong key at 2"));
  EXPECT_THAT(verdict_on(of_row(Operation::top_k), &Call::top_keys, 8),
              HasSubstr("wrong key at 2"));
  EXPECT_THAT(verdict_on(of_row(Operation::sort_pairs), &Call::companions, 0),
              HasSubstr("other pairs"));
  EXPECT_THAT(verdict_on(of_row(Operation::argsort), &Call::companions, 0),
              HasSubstr("wrong index at 0"));
}

TEST_F(Harness, RejectsAWriteWhereNoneBelongs) {
  EXPECT_THAT(verdict_on(of_row(Operation::sort), &Call::keys, -1), HasSubstr("before a buffer"));
  EXPECT_THAT(verdict_on(of_row(Operation::sort), &Call::keys, 4 * length),
              HasSubstr("after a buffer"));
  EXPECT_THAT(verdict_on(of_row(Operation::top_k), &Call::keys, 0), HasSubstr("input was written"));
  const Trial segments =
      trials.of_segments({subject_of(Operation::sort, Takes::segments, "u32")}, {length}, length);
  EXPECT_THAT(verdict_on(segments, &Call::keys, 0), HasSubstr("outside the lists"));
}

TEST_F(Harness, RejectsAWriteBetweenRows) {
  Trial trial = of_row(Operation::argsort);
  trial.rows.count = 2;
  trial.pitch = length + 1;
  trial.wide_indices = false;
  EXPECT_THAT(verdict_on(trial, &Call::keys, 4 * length), HasSubstr("outside the lists"));
  EXPECT_THAT(verdict_on(trial, &Call::companions, 4 * length), HasSubstr("outside the lists"));
}

TEST_F(Harness, RejectsAWrongPlaceThatTopKHasNoKeyFor) {
  Trial trial =
      trials.of_segments({subject_of(Operation::top_k, Takes::segments, "f32")}, {1, 9}, 8, 2);
  trial.wide_indices = false;
  EXPECT_THAT(verdict_on(trial, &Call::companions, 4), HasSubstr("not all ones at 1"));
  EXPECT_THAT(verdict_on(trial, &Call::top_keys, 4), HasSubstr("spare key at 1"));
}

}  // namespace
}  // namespace hipladder::test
