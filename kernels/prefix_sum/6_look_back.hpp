// Rung 6: a tile publishes its own total before it waits. A later tile can then add that and look
// further back, and need not wait for the whole chain.
#pragma once

#include "kernels/prefix_sum/status.hpp"

namespace hipladder::prefix_sum {

__device__ inline unsigned look_back_alone(Status* statuses, unsigned tile, unsigned tile_total) {
  if (threadIdx.x != 0) return 0;
  atomicExch(&statuses[tile], own_total | tile_total);
  unsigned earlier_tiles = 0;
  for (unsigned distance = 1; distance <= tile; ++distance) {
    const Status status = wait_for(&statuses[tile - distance]);
    earlier_tiles += static_cast<unsigned>(status);
    if (status >= running_total) break;
  }
  atomicExch(&statuses[tile], running_total | (earlier_tiles + tile_total));
  return earlier_tiles;
}

}  // namespace hipladder::prefix_sum
