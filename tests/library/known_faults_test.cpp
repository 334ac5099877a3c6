// Faults that GPU sorts have shipped, each with its right answer.
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <thread>

#include "tests/library/harness/experiment.hpp"
#include "tests/library/subjects/instances.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::IsNan;
using testing::Le;
using testing::UnorderedElementsAre;

constexpr float infinity = std::numeric_limits<float>::infinity();

struct Top {
  std::vector<float> keys;
  std::vector<int> indices;
};

template <typename Key, typename Shape, typename Order = Ascending>
std::vector<Key> sorted(const std::vector<Key>& input, Shape shape, Order order = {}) {
  const Stream stream;
  const DeviceBuffer<Key> keys(input, stream);
  HIP_CHECK(sort(keys.data(), shape, order, stream.get()));
  return keys.download(stream);
}

std::vector<int> argsort_of(const std::vector<float>& input) {
  const Stream stream;
  const DeviceBuffer<float> keys(input, stream);
  const DeviceBuffer<int> indices(input.size());
  HIP_CHECK(argsort(keys.data(), indices.data(), input.size(), Ascending{}, stream.get()));
  return indices.download(stream);
}

std::vector<int> values_after_sort(const std::vector<int>& input, const std::vector<int>& paired) {
  const Stream stream;
  const DeviceBuffer<int> keys(input, stream);
  const DeviceBuffer<int> values(paired, stream);
  HIP_CHECK(sort_pairs(keys.data(), values.data(), input.size(), Ascending{}, stream.get()));
  return values.download(stream);
}

Top top_of(const std::vector<float>& input, std::size_t k) {
  const Stream stream;
  const DeviceBuffer<float> keys(input, stream);
  const DeviceBuffer<float> top_keys(k);
  const DeviceBuffer<int> top_indices(k);
  const DeviceBuffer<char> scratch(top_k_scratch_bytes<float>(input.size(), k));
  HIP_CHECK(top_k(keys.data(), input.size(), k, top_keys.data(), top_indices.data(), scratch.data(),
                  Descending{}, stream.get()));
  return {top_keys.download(stream), top_indices.download(stream)};
}

template <typename Number>
std::vector<Number> count_up(int first, std::size_t count) {
  std::vector<Number> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

template <typename Number>
std::vector<Number> count_down_to(int last, std::size_t count) {
  const std::vector<Number> numbers = count_up<Number>(last, count);
  return {numbers.rbegin(), numbers.rend()};
}

using KnownFault = OnEachDevice;
INSTANTIATE_ON_DEVICES(KnownFault);

TEST_P(KnownFault, LengthNotAPowerOfTwo) {
  EXPECT_THAT(argsort_of({3, 1, 2}), ElementsAre(1, 2, 0));
}

// The benchmarks time such lengths. Here, they must at least stay off any path of more launches.
TEST_P(KnownFault, SlowPathForALengthNotAPowerOfTwo) {
  for (std::size_t power = 4; power <= std::size_t{1} << 28; power *= 2) {
    for (const std::size_t length : {power / 2 + 1, power - 1}) {
      EXPECT_THAT(sort_launch_count<int>(length), AllOf(Ge(1U), Le(sort_launch_count<int>(power))));
      EXPECT_THAT(argsort_launch_count<int>(length),
                  AllOf(Ge(1U), Le(argsort_launch_count<int>(power))));
    }
  }
}

TEST_P(KnownFault, LengthsZeroAndOne) {
  EXPECT_THAT(sorted<int>({2, 1}, 0), ElementsAre(2, 1));
  EXPECT_THAT(sorted<int>({2, 1}, 1), ElementsAre(2, 1));
  EXPECT_THAT(argsort_of({7}), ElementsAre(0));
}

TEST_P(KnownFault, PaddingLeaks) {
  EXPECT_THAT(argsort_of({infinity, 1, infinity}), ElementsAre(1, 0, 2));
  constexpr int largest = std::numeric_limits<int>::max();
  EXPECT_THAT(values_after_sort({largest, largest, largest}, {7, 8, 9}),
              UnorderedElementsAre(7, 8, 9));
}

TEST_P(KnownFault, RowLongerThanATile) {
  const Top top = top_of(count_up<float>(0, 8000), 512);
  EXPECT_EQ(top.keys, count_down_to<float>(7488, 512));
  EXPECT_EQ(top.indices, count_down_to<int>(7488, 512));
}

TEST_P(KnownFault, Ties) {
  const Top top = top_of({5, 7, 5, 5}, 3);
  EXPECT_THAT(top.keys, ElementsAre(7, 5, 5));
  EXPECT_THAT(top.indices, ElementsAre(1, 0, 2));
}

TEST_P(KnownFault, TiedKeysDuplicateAValue) {
  EXPECT_THAT(values_after_sort({5, 5, 5, 5}, {1, 2, 3, 4}), UnorderedElementsAre(1, 2, 3, 4));
}

TEST_P(KnownFault, NanUnsortsItsNeighbours) {
  EXPECT_THAT(sorted<float>({infinity, 3, NAN, -1}, std::size_t{4}, Descending{}),
              ElementsAre(IsNan(), infinity, 3, -1));
}

TEST_P(KnownFault, HalfTypesSkipTheNanRule) {
  Trial trial;
  trial.subject = subject_of(Operation::sort, Takes::rows, "f16");
  trial.rows = {1, 3};
  trial.keys = {0x00, 0x3c, 0x00, 0x7e, 0x00, 0x00};  // 1, NaN, 0
  const Experiment experiment(trial);
  ASSERT_EQ(experiment.enqueue(), hipSuccess);
  EXPECT_THAT(experiment.download().keys, ElementsAre(0x00, 0x00, 0x00, 0x3c, 0x00, 0x7e));
}

TEST_P(KnownFault, MoreRowsThanAGridDimensionAllows) {
  constexpr std::size_t rows = 65536;
  std::vector<int> input;
  std::vector<int> expected;
  for (std::size_t row = 0; row < rows; ++row) {
    input.insert(input.end(), {2, 1});
    expected.insert(expected.end(), {1, 2});
  }
  EXPECT_EQ(sorted(input, Rows{rows, 2}), expected);
}

TEST_P(KnownFault, ThirtyTwoLanesAssumed) {
  EXPECT_EQ(sorted(count_down_to<int>(0, 64), 64), count_up<int>(0, 64));
}

TEST_P(KnownFault, EmptyBracesTakenForScratch) {
  constexpr std::size_t count = 20000;
  ASSERT_GT(sort_scratch_bytes<int>(count), 0U);
  const Stream stream;
  const DeviceBuffer<int> keys(count_down_to<int>(0, count), stream);
  const DeviceBuffer<float> other_keys(count_up<float>(0, count), stream);
  const DeviceBuffer<int> values(count_down_to<int>(0, count), stream);
  HIP_CHECK(hipDeviceSynchronize());

  ASSERT_EQ(sort(keys.data(), count, {}), hipSuccess);
  HIP_CHECK(hipDeviceSynchronize());
  EXPECT_EQ(keys.download(stream), count_up<int>(0, count));
  EXPECT_EQ(sort_pairs(keys.data(), values.data(), count, {}, stream.get()), hipSuccess);
  EXPECT_EQ(argsort(other_keys.data(), values.data(), count, {}, stream.get()), hipSuccess);
  EXPECT_EQ(values.download(stream), count_up<int>(0, count));
  EXPECT_EQ(sort_launch_count<int>(count, {}), sort_launch_count<int>(count));
  EXPECT_EQ(argsort_launch_count<int>(count, {}), argsort_launch_count<int>(count));
}

TEST_P(KnownFault, TopKOfAHugeRowSortsACopy) {
  for (const std::size_t length : {(std::size_t{1} << 29) + 1, std::size_t{1} << 33}) {
    EXPECT_LT(top_k_scratch_bytes<float>(length, 2048), length / 10);
    EXPECT_LT(top_k_scratch_bytes<double>(length, 1024), length / 10);
    EXPECT_LT(top_k_launch_count<float>(length, 2048), 10U);
  }
}

// One step early, and a bucket's last bin is so crowded that the network has twice the work.
TEST(BinScale, StartOfABinIsItsFirstLead) {
  for (const std::uint32_t high : {100003U, 19884107U, 0xffffffffU}) {
    const detail::BinScale scale = detail::BinScale::between(7, high, 216);
    for (unsigned bin = 1; bin < 216; ++bin) {
      ASSERT_EQ(scale.bin_of(scale.start_of(bin)), bin);
      ASSERT_EQ(scale.bin_of(scale.start_of(bin) - 1), bin - 1);
    }
  }
}

// Keys that are made to mislead one call's sample must not mislead the next one's.
TEST(Sample, TakesOtherPlacesInEachCall) {
  const unsigned first = detail::PartitionOptions{}.seed;
  std::this_thread::sleep_for(std::chrono::microseconds(1));
  const unsigned second = detail::PartitionOptions{}.seed;
  unsigned same = 0;
  for (unsigned i = 0; i < 8192; ++i) {
    same += detail::sample_column(i, 128, first) == detail::sample_column(i, 128, second) ? 1 : 0;
  }
  EXPECT_LT(same, 8192U / 32);
}

TEST_P(KnownFault, NullStreamRunsLaunchesOutOfOrder) {
  constexpr int count = 70000;
  const Stream stream;
  for (int round = 0; round < 4; ++round) {
    const DeviceBuffer<int> keys(count_down_to<int>(0, count), stream);
    ASSERT_EQ(sort(keys.data(), count), hipSuccess);
    HIP_CHECK(hipDeviceSynchronize());
    ASSERT_EQ(keys.download(stream), count_up<int>(0, count));
  }
}

TEST_P(KnownFault, NegativeCountTakenForAHugeOne) {
  const DeviceBuffer<int> keys(1);
  EXPECT_EQ(sort(keys.data(), -1), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipladder::test
