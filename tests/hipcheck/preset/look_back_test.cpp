// The checker runs blocks in order, so a tile never has to look far back.
#include <hipladder/detail/counting/move.hpp>

#include <vector>

#include "common/hip/device_buffer.hpp"
#include "kernels/prefix_sum/6_look_back.hpp"
#include "kernels/prefix_sum/7_window.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::prefix_sum {
namespace {

constexpr unsigned threads = 128;

__global__ void sum_tiles(const Status* statuses, unsigned tile, unsigned* sum) {
  const unsigned before = look_back<threads>(statuses, tile);
  if (threadIdx.x == 0) *sum = before;
}

__global__ void announce_alone(Status* statuses, unsigned tile, unsigned tile_total) {
  look_back_alone(statuses, tile, tile_total);
}

__global__ void count_earlier_digits(detail::Status status, unsigned tile, unsigned* sum) {
  *sum = status.look_back(tile);
}

__global__ void publish_digits(detail::Status status, unsigned count, unsigned phase) {
  status.publish(count, phase);
}

class CheckedLookBack : public OnEachDevice {};
INSTANTIATE_ON_DEVICES(CheckedLookBack);

TEST_P(CheckedLookBack, OverSeveralRoundsOfUnfinishedTiles) {
  constexpr unsigned tile = 2 * threads + 5;
  const Stream stream;
  const DeviceBuffer<Status> statuses(std::vector<Status>(tile, own_total | 3), stream);
  const DeviceBuffer<unsigned> sum(1);
  hipLaunchKernelGGL(sum_tiles, 1, threads, 0, stream.get(), statuses.data(), tile, sum.data());
  EXPECT_EQ(sum.download(stream)[0], 3 * tile);
}

TEST_P(CheckedLookBack, OneThreadStopsAtTheNearestRunningTotal) {
  const std::vector<Status> announced{running_total | 10, running_total | 17, own_total | 5,
                                      own_total | 8, nothing_yet};
  const Stream stream;
  const DeviceBuffer<Status> statuses(announced, stream);
  hipLaunchKernelGGL(announce_alone, 1, threads, 0, stream.get(), statuses.data(), 4U, 6U);
  EXPECT_EQ(statuses.download(stream)[4], running_total | 36);
}

TEST_P(CheckedLookBack, OfTheRadixSortStopsAtTheNearestRunningTotalInEveryPass) {
  const Stream stream;
  const DeviceBuffer<unsigned> statuses(std::size_t{5} * detail::radix);
  const DeviceBuffer<unsigned> sum(1);
  for (unsigned pass = 0; pass < 4; ++pass) {
    const auto status_of = [&](std::size_t tile) {
      return detail::Status{statuses.data() + tile * detail::radix, 2 * pass};
    };
    for (unsigned tile = 0; tile < 4; ++tile) {
      hipLaunchKernelGGL(publish_digits, 1, 1, 0, stream.get(), status_of(tile), 1U << tile,
                         tile < 2 ? 2U : 1U);
    }
    hipLaunchKernelGGL(count_earlier_digits, 1, 1, 0, stream.get(), status_of(4), 4U, sum.data());
    EXPECT_EQ(sum.download(stream)[0], 2U + 4U + 8U) << "pass " << pass;
  }
}

}  // namespace
}  // namespace hipladder::prefix_sum
