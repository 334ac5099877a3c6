// The checker runs blocks in order, so in prefix_sum a tile never has to look far back.
#include "kernels/prefix_sum/look_back.hpp"

#include <vector>

#include "common/hip/device_buffer.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::prefix_sum {
namespace {

constexpr unsigned threads = 128;

__global__ void sum_tiles(const Status* statuses, unsigned tile, unsigned* sum) {
  const unsigned before = look_back<threads>(statuses, tile);
  if (threadIdx.x == 0) *sum = before;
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

}  // namespace
}  // namespace hipladder::prefix_sum
