// The sort that takes host iterators.
#include <gmock/gmock.h>
#include <hipladder/algorithm.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "tests/library/subjects/instances.hpp"
#include "tests/support/devices.hpp"
#include "verify/distributions.hpp"

namespace hipladder {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> random_keys(std::size_t length) {
  return verify::generate_keys<int>(verify::Distribution::bits, length, length);
}

int current_device() {
  int device = -1;
  EXPECT_EQ(hipGetDevice(&device), hipSuccess);
  return device;
}

// nvcc allows no device lambda in a test's body, which is a private member.
void sort_by_last_digit(int device, std::vector<int>& keys, bool is_strict) {
  sort(on_device(device), keys.begin(), keys.end(), [is_strict] __device__(int a, int b) {
    return is_strict ? a % 10 < b % 10 : a % 10 <= b % 10;
  });
}

/// Goes round and round a few keys, to make a range that no device can hold.
struct Cycle {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using pointer = int*;
  using reference = int&;

  int& operator*() const { return (*keys)[position % keys->size()]; }
  Cycle& operator++() { return ++position, *this; }
  difference_type operator-(const Cycle& other) const { return position - other.position; }
  bool operator<(const Cycle& other) const { return position < other.position; }
  bool operator!=(const Cycle& other) const { return position != other.position; }

  std::vector<int>* keys;
  difference_type position;
};

/// Too large for a tile, so that each order costs one small kernel to compile.
struct Parcel {
  int weight;
  char label[300];

  __host__ __device__ bool operator<(const Parcel& other) const { return weight < other.weight; }
  __host__ __device__ bool operator>(const Parcel& other) const { return weight > other.weight; }
};

template <typename Compare>
std::string labels_after_sort(OnDevice where, Compare compare) {
  std::deque<Parcel> parcels{{2, "b"}, {3, "c"}, {1, "a"}};
  sort(where, parcels.begin(), parcels.end(), compare);
  std::string labels;
  for (const Parcel& parcel : parcels) labels += parcel.label;
  return labels;
}

struct NearestTo {
  int weight;

  __device__ bool operator()(const Parcel& a, const Parcel& b) const {
    return distance(a) < distance(b);
  }
  [[nodiscard]] __device__ int distance(const Parcel& parcel) const {
    return (parcel.weight - weight) * (parcel.weight - weight);
  }
};

template <typename Iterator>
DeviceError failure_of(int device, Iterator first, Iterator last) {
  try {
    sort(on_device(device), first, last);
  } catch (const DeviceError& error) {
    return error;
  }
  return {hipSuccess, "fail"};
}

class HostRange : public OnEachDevice {
 protected:
  OnDevice where = on_device(GetParam());
};
INSTANTIATE_ON_DEVICES(HostRange);

TEST_P(HostRange, VectorAscendsByDefaultAndUnderLess) {
  for (const std::size_t length : {0, 1, 2, 1000, 5000}) {
    std::vector<int> expected = random_keys(length);
    std::vector<int> by_default = expected;
    std::vector<int> by_less = expected;
    std::sort(expected.begin(), expected.end());
    sort(where, by_default.begin(), by_default.end());
    sort(where, by_less.data(), by_less.data() + length, std::less<int>{});
    EXPECT_EQ(by_default, expected);
    EXPECT_EQ(by_less, expected);
  }
}

TEST_P(HostRange, PartOfADequeDescendsUnderGreater) {
  const std::vector<int> input = random_keys(3000);
  std::deque<int> keys(input.begin(), input.end());
  std::deque<int> expected = keys;
  std::sort(expected.begin() + 7, expected.end() - 9, std::greater<>{});
  sort(where, keys.begin() + 7, keys.end() - 9, std::greater<>{});
  EXPECT_EQ(keys, expected);
}

TEST_P(HostRange, ReverseIterators) {
  std::vector<int> keys{2, 3, 1};
  sort(where, keys.rbegin(), keys.rend());
  EXPECT_THAT(keys, ElementsAre(3, 2, 1));
}

// HIP-CPU aborts at a thread's 255th stream. The allocations give each stream another address.
TEST_P(HostRange, HundredsOfCalls) {
  std::vector<std::vector<int>> all;
  for (int call = 0; call < 600; ++call) {
    std::vector<int>& keys = all.emplace_back(std::vector{call + 1, call});
    keys.reserve(call % 100);
    sort(where, keys.begin(), keys.end());
    ASSERT_THAT(keys, ElementsAre(call, call + 1));
  }
}

TEST_P(HostRange, StandardComparatorsFollowTheNanRule) {
  std::vector<float> keys{1, NAN, 2};
  sort(where, keys.begin(), keys.end(), std::greater<>{});
  EXPECT_THAT(keys, ElementsAre(testing::IsNan(), 2, 1));
}

TEST_P(HostRange, StandardComparatorsCallARecordsOperators) {
  EXPECT_EQ(labels_after_sort(where, std::less<Parcel>{}), "abc");
  EXPECT_EQ(labels_after_sort(where, std::greater<>{}), "cba");
  EXPECT_EQ(labels_after_sort(where, Descending{}), "cba");
}

TEST_P(HostRange, FunctorKeepsItsState) {
  EXPECT_EQ(labels_after_sort(where, NearestTo{0}), "abc");
  EXPECT_EQ(labels_after_sort(where, NearestTo{9}), "cba");
}

TEST_P(HostRange, DeviceLambda) {
  std::vector<int> keys{19, 21, 5, 40};
  sort_by_last_digit(where.device, keys, true);
  EXPECT_THAT(keys, ElementsAre(40, 21, 5, 19));
}

TEST_P(HostRange, ComparatorThatIsNotStrictLosesNothing) {
  for (const std::vector<int>& input : {std::vector{11, 21, 1}, random_keys(20001)}) {
    std::vector<int> keys = input;
    sort_by_last_digit(where.device, keys, false);
    EXPECT_TRUE(
        std::is_sorted(keys.begin(), keys.end(), [](int a, int b) { return a % 10 < b % 10; }));
    std::vector<int> expected = input;
    std::sort(expected.begin(), expected.end());
    std::sort(keys.begin(), keys.end());
    EXPECT_EQ(keys, expected);
  }
}

TEST_P(HostRange, TheCallersDeviceStaysCurrent) {
  const int other = (where.device + 1) % visible_devices();
  std::vector<int> keys{2, 1};
  sort(on_device(other), keys.begin(), keys.end());
  EXPECT_THAT(keys, ElementsAre(1, 2));
  EXPECT_EQ(current_device(), where.device);
}

TEST_P(HostRange, NoSuchDeviceLeavesTheRangeWhole) {
  std::vector<int> keys{2, 1};
  for (const int device : {-1, visible_devices()}) {
    EXPECT_THAT(failure_of(device, keys.begin(), keys.end()).what(),
                HasSubstr("could not use device " + std::to_string(device)));
  }
  EXPECT_THAT(keys, ElementsAre(2, 1));
  EXPECT_EQ(current_device(), where.device);
}

TEST_P(HostRange, TooLittleMemoryLeavesTheRangeWhole) {
  const int other = (where.device + 1) % visible_devices();
  std::vector<int> keys{3, 2, 1};
  const DeviceError error =
      failure_of(other, Cycle{&keys, 0}, Cycle{&keys, std::ptrdiff_t{1} << 50});
  EXPECT_EQ(error.status(), hipErrorOutOfMemory);
  EXPECT_THAT(keys, ElementsAre(3, 2, 1));
  EXPECT_EQ(current_device(), where.device);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST_P(HostRange, BackwardsRangeIsRefused) {
  std::vector<int> keys{2, 1};
  EXPECT_EQ(failure_of(where.device, keys.end(), keys.begin()).status(), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipladder
