// The samples report the launches that a dry run counts. Here those meet the real calls.
#include "common/hip/device_buffer.hpp"
#include "tests/library/gpu/replay.hpp"
#include "tests/library/harness/experiment.hpp"
#include "tests/library/subjects/instances.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

struct ByLastDigit {
  __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

class LaunchCount : public OnEachDevice {
 protected:
  static constexpr std::size_t most = 1 << 22;
  static constexpr std::size_t lengths[] = {0, 1, 2, 33, 1024, 4097, 16384, 70000, 600000, most};
};
INSTANTIATE_ON_DEVICES(LaunchCount);

TEST_P(LaunchCount, OfSortAndArgsort) {
  const DeviceBuffer<float> keys(most);
  const DeviceBuffer<int> numbers(most);
  for (const std::size_t length : lengths) {
    SCOPED_TRACE(length);
    const Rows rows{most / (length + 1), length};
    expect_launches(sort_launch_count<float>(length), [&](hipStream_t stream) {
      return sort(keys.data(), length, Ascending{}, stream);
    });
    expect_launches(sort_launch_count<float>(rows, Descending{}), [&](hipStream_t stream) {
      return sort(keys.data(), rows, Descending{}, stream);
    });
    expect_launches(sort_launch_count<int>(length, ByLastDigit{}), [&](hipStream_t stream) {
      return sort(numbers.data(), length, ByLastDigit{}, stream);
    });
    expect_launches(argsort_launch_count<float>(length), [&](hipStream_t stream) {
      return argsort(keys.data(), numbers.data(), length, Ascending{}, stream);
    });
  }
}

TEST_P(LaunchCount, OfSortAndArgsortWithScratch) {
  for (const Operation operation : {Operation::sort, Operation::argsort}) {
    const Subject subject = subject_of(operation, Takes::rows, "f32");
    for (const std::size_t length : {1000, 20000, 100000, 300000}) {
      Trial trial = Trials(0).of_rows({subject}, {1, length});
      trial.has_scratch = true;
      SCOPED_TRACE(trial.describe());
      const Experiment experiment(trial);
      Call call = experiment.arguments();
      const Scratch scratch{call.scratch, subject.scratch_bytes(call)};
      expect_launches(operation == Operation::sort
                          ? sort_launch_count<float>(length, scratch, Ascending{})
                          : argsort_launch_count<float>(length, scratch, Ascending{}),
                      [&](hipStream_t stream) {
                        call.stream = stream;
                        return subject.call(call);
                      });
    }
  }
}

TEST_P(LaunchCount, OfAnArgsortOfNarrowKeysWithScratch) {
  for (const std::size_t length : {100, 8192, 8193, 16385}) {
    Trial trial =
        Trials(0).of_rows({subject_of(Operation::argsort, Takes::rows, "u16")}, {1, length});
    trial.has_scratch = true;
    const Experiment experiment(trial);
    Call call = experiment.arguments();
    expect_launches(argsort_launch_count<std::uint16_t>(length, Scratch{nullptr, 0}),
                    [&](hipStream_t stream) {
                      call.stream = stream;
                      return trial.subject.call(call);
                    });
  }
}

TEST_P(LaunchCount, OfAComparatorIsTheSameWithScratchEvenIfNull) {
  const std::size_t length =
      length_that_needs_scratch(subject_of(Operation::sort, Takes::rows, "i32"));
  const DeviceBuffer<int> numbers(length);
  const Scratch none{nullptr, 0};
  const std::size_t in_place = sort_launch_count<int>(length, ByLastDigit{});
  EXPECT_EQ(sort_launch_count<int>(length, none, ByLastDigit{}), in_place);
  expect_launches(in_place, [&](hipStream_t stream) {
    return sort(numbers.data(), length, none, ByLastDigit{}, stream);
  });
}

TEST_P(LaunchCount, OfTopK) {
  const DeviceBuffer<float> keys(most);
  const DeviceBuffer<float> top_keys(most);
  const DeviceBuffer<int> indices(most);
  for (const std::size_t length : lengths) {
    for (const std::size_t k : {std::min<std::size_t>(length, 8), length / 16, length}) {
      SCOPED_TRACE(testing::Message() << k << " of " << length);
      const Rows rows{length > most / 3 ? 1U : 3U, length};
      const DeviceBuffer<char> scratch(top_k_scratch_bytes<float>(rows, k));
      expect_launches(top_k_launch_count<float>(rows, k), [&](hipStream_t stream) {
        return top_k(keys.data(), rows, k, top_keys.data(), indices.data(), scratch.data(),
                     Descending{}, stream);
      });
    }
  }
}

}  // namespace
}  // namespace hipladder::test
