// A bad argument returns hipErrorInvalidValue, and touches nothing.
#include <cstdint>
#include <functional>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using Spoil = std::function<void(Call&)>;

void* misaligned(void* pointer) { return static_cast<char*>(pointer) + 1; }

class BadArgument : public OnEachDevice {
 protected:
  Trial good_trial(const Subject& subject) {
    return subject.takes == Takes::rows ? trials_.of_rows({subject}, {2, 50}, 3)
                                        : trials_.of_segments({subject}, {50, 20}, 50, 3);
  }

  static void expect_refused(const Trial& trial, const Spoil& spoil) {
    const Experiment experiment(trial);
    Call call = experiment.arguments();
    spoil(call);
    EXPECT_EQ(trial.subject.call(call), hipErrorInvalidValue) << trial.describe();
    EXPECT_TRUE(experiment.is_untouched());
  }

  Trials trials_{device()};
};
INSTANTIATE_ON_DEVICES(BadArgument);

TEST_P(BadArgument, NullOrMisalignedArray) {
  for (const Family& family : all_families()) {
    const Trial trial = good_trial(family.back());
    const auto expect_checked = [&](void* Call::*array, Element element) {
      if (element.size > 0) expect_refused(trial, [&](Call& call) { call.*array = nullptr; });
      if (element.alignment > 1)
        expect_refused(trial, [&](Call& call) { call.*array = misaligned(call.*array); });
    };
    expect_checked(&Call::keys, trial.subject.key.element);
    expect_checked(&Call::companions, trial.companion());
    if (trial.subject.operation == Operation::top_k)
      expect_checked(&Call::top_keys, trial.subject.key.element);
  }
}

TEST_P(BadArgument, ShapeThatNoMemoryHolds) {
  constexpr std::size_t half_word = std::size_t{1} << 32;
  for (const Family& family : all_families()) {
    const Trial trial = good_trial(family[0]);
    if (trial.subject.takes == Takes::segments) {
      expect_refused(trial, [](Call& call) { call.segments.value().count = SIZE_MAX; });
      continue;
    }
    // The last has a product that wraps round to nothing.
    for (const Rows rows : {Rows{1, SIZE_MAX}, Rows{SIZE_MAX, 50}, Rows{half_word, half_word}})
      expect_refused(trial, [&](Call& call) { call.rows = rows; });
  }
}

TEST_P(BadArgument, PitchBelowTheLengthOrPastAnyMemory) {
  for (const Family& family : all_families()) {
    if (family[0].takes == Takes::segments) continue;
    Trial trial = good_trial(family[0]);
    for (const std::size_t pitch : {std::size_t{0}, trial.rows.length - 1, SIZE_MAX}) {
      trial.has_scratch = !trial.has_scratch;
      expect_refused(trial, [&](Call& call) { call.pitch = pitch; });
    }
  }
}

TEST_P(BadArgument, NullOrMisalignedOffsets) {
  for (const Operation operation : {Operation::sort, Operation::top_k}) {
    const Trial trial = good_trial(subject_of(operation, Takes::segments, "f32"));
    expect_refused(trial, [](Call& call) { call.segments.value().offsets = nullptr; });
    expect_refused(trial, [](Call& call) {
      call.segments.value().offsets = static_cast<const char*>(call.segments.value().offsets) + 2;
    });
  }
}

TEST_P(BadArgument, IndicesTooNarrowForTheRow) {
  constexpr std::size_t too_long = (std::size_t{1} << 32) + 1;
  for (const Subject& subject : {subject_of(Operation::argsort, Takes::rows, "f32"),
                                 subject_of(Operation::argsort, Takes::segments, "f32"),
                                 subject_of(Operation::top_k, Takes::rows, "f32"),
                                 subject_of(Operation::top_k, Takes::segments, "f32")}) {
    Trial trial = good_trial(subject);
    trial.wide_indices = false;
    trial.wide_offsets = true;
    trial.longest = too_long;
    expect_refused(trial, [&](Call& call) { call.rows = {1, too_long}; });
  }
}

TEST_P(BadArgument, KPastTheLength) {
  const Trial trial = good_trial(subject_of(Operation::top_k, Takes::rows, "f32"));
  expect_refused(trial, [](Call& call) { call.k = call.rows.length + 1; });
  expect_refused(trial, [](Call& call) { call.rows.length = 0; });
}

TEST_P(BadArgument, NoScratchWhereSomeIsNeeded) {
  const Subject subject = subject_of(Operation::top_k, Takes::rows, "f32");
  for (const std::size_t k : {10, 9000}) {
    const Trial trial = trials_.of_rows({subject}, {1, 20000}, k);
    expect_refused(trial, [](Call& call) { call.scratch = nullptr; });
    expect_refused(trial,
                   [&](Call& call) { call.scratch_bytes = subject.scratch_bytes(call) - 1; });
  }
}

TEST_P(BadArgument, LargeSortWithTooLittleScratch) {
  for (const Operation operation : {Operation::sort, Operation::sort_pairs, Operation::argsort}) {
    const Subject subject = subject_of(operation, Takes::rows, "f32");
    Trial trial = trials_.of_rows({subject}, {1, length_that_needs_scratch(subject)});
    trial.has_scratch = true;
    expect_refused(trial, [](Call& call) { call.scratch = nullptr; });
    expect_refused(trial,
                   [&](Call& call) { call.scratch_bytes = subject.scratch_bytes(call) - 1; });
  }
}

#if defined(HIPLADDER_CPU_RUNTIME)  // On a GPU, using a destroyed stream is undefined.
TEST_P(BadArgument, DestroyedStreamIsAnErrorEveryTime) {
  const Trial trial = good_trial(subject_of(Operation::sort, Takes::rows, "f32"));
  const Experiment experiment(trial);
  Call call = experiment.arguments();
  ASSERT_EQ(hipStreamCreate(&call.stream), hipSuccess);
  ASSERT_EQ(hipStreamDestroy(call.stream), hipSuccess);
  EXPECT_NE(trial.subject.call(call), hipSuccess);
  EXPECT_NE(trial.subject.call(call), hipSuccess);
  static_cast<void>(hipGetLastError());
}
#endif

TEST_P(BadArgument, NullIsFineWithNothingToSort) {
  for (const Family& family : all_families()) {
    for (const Rows rows : {Rows{1, 0}, Rows{0, 7}, Rows{7, 0}}) {
      Call call;
      call.rows = rows;
      EXPECT_EQ(family[0].call(call), hipSuccess) << good_trial(family[0]).describe();
    }
  }
}

}  // namespace
}  // namespace hipladder::test
