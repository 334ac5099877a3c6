// The examples of docs/library.md do what the page says. CMakeLists.txt extracts them.
#include <library_examples.inc>
// That comes first, so that it has no includes but its own.

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "common/hip/device_buffer.hpp"
#include "tests/library/subjects/instances.hpp"
#include "tests/support/devices.hpp"

namespace hipladder {
namespace {

using testing::ElementsAre;
using testing::Field;

class Example : public WithDevice {
 protected:
  /// Gives `kernel` keys that fall, and expects each run of them to rise afterwards.
  static void expect_sorts_runs(void (*kernel)(float*), unsigned threads, unsigned per_thread,
                                unsigned run) {
    constexpr unsigned blocks = 2;
    std::vector<float> expected(blocks * threads * per_thread);
    std::iota(expected.rbegin(), expected.rend(), 0.0F);
    const Stream stream;
    const DeviceBuffer<float> keys(expected, stream);
    hipLaunchKernelGGL(kernel, dim3(blocks), dim3(threads), 0, stream.get(), keys.data());
    for (auto first = expected.begin(); first != expected.end(); first += run)
      std::sort(first, first + run);
    EXPECT_EQ(keys.download(stream), expected);
  }
};

TEST_F(Example, Rows) {
  const Stream stream;
  const DeviceBuffer<float> scores({1, 3, 2, 4, 5, 6}, stream);
  ASSERT_EQ(sort_each_row(scores.data(), 2, 3, stream.get()), hipSuccess);
  EXPECT_THAT(scores.download(stream), ElementsAre(3, 2, 1, 6, 5, 4));
}

TEST_F(Example, Segments) {
  const Stream stream;
  const DeviceBuffer<float> distances({3, 1, 2, 9, 8}, stream);
  const DeviceBuffer<int> offsets({0, 3, 3, 5}, stream);
  const DeviceBuffer<int> indices(5);
  ASSERT_EQ(rank_neighbours(distances.data(), indices.data(), offsets.data(), 3, stream.get()),
            hipSuccess);
  EXPECT_THAT(distances.download(stream), ElementsAre(1, 2, 3, 8, 9));
  EXPECT_THAT(indices.download(stream), ElementsAre(1, 2, 0, 1, 0));
}

TEST_F(Example, Scratch) {
  std::vector<float> rising(1);
  while (sort_scratch_bytes<float>(rising.size()) == 0) rising.resize(2 * rising.size());
  std::iota(rising.begin(), rising.end(), 0.0F);
  const Stream stream;
  const DeviceBuffer<float> prices(std::vector<float>(rising.rbegin(), rising.rend()), stream);
  ASSERT_EQ(sort_column(prices.data(), prices.size(), stream.get()), hipSuccess);
  EXPECT_EQ(prices.download(stream), rising);
}

TEST_F(Example, TopK) {
  const Rows shape{1, 20000};
  std::vector<float> rising(shape.length);
  std::iota(rising.begin(), rising.end(), 0.0F);
  const Stream stream;
  const DeviceBuffer<float> logits(rising, stream);
  const DeviceBuffer<float> best(2);
  const DeviceBuffer<int> tokens(2);
  ASSERT_EQ(best_tokens(logits.data(), shape, 2, best.data(), tokens.data(), stream.get()),
            hipSuccess);
  EXPECT_THAT(best.download(stream), ElementsAre(19999, 19998));
  EXPECT_THAT(tokens.download(stream), ElementsAre(19999, 19998));
}

TEST_F(Example, HostRange) {
  std::vector<Runner> runners{{2, 9.5F}, {1, 12}, {1, 11}};
  sort_results(runners);
  EXPECT_THAT(runners, ElementsAre(Field(&Runner::seconds, 11), Field(&Runner::seconds, 12),
                                   Field(&Runner::seconds, 9.5F)));
}

TEST_F(Example, WaveSort) { expect_sorts_runs(sort_runs_of_16, 128, 1, 16); }

TEST_F(Example, BlockSort) { expect_sorts_runs(sort_runs_of_512, 128, 4, 512); }

}  // namespace
}  // namespace hipladder
