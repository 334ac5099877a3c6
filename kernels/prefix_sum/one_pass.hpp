// What rungs 5 to 7 share: a single launch, which reads and writes each number once.
#pragma once

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/prefix_sum/4_quads.hpp"
#include "kernels/prefix_sum/job.hpp"
#include "kernels/prefix_sum/status.hpp"
#include "kernels/quad.hpp"

namespace hipladder::prefix_sum {

/// Called by a whole block. Publishes its tile's running total, and returns the sum of the earlier
/// tiles, at least to thread 0.
using Link = unsigned (*)(Status* statuses, unsigned tile, unsigned tile_total);

template <Link link>
__global__ void scan_linked_tiles(Job job, Status* next_tile, Status* statuses) {
  // Blocks need not start in the order of blockIdx, and waiting for a block that has not started
  // could deadlock. So each block takes the next tile from a counter when it starts.
  __shared__ unsigned tile;
  if (threadIdx.x == 0) tile = static_cast<unsigned>(atomicAdd(next_tile, Status{1}));
  __syncthreads();

  const std::size_t first = std::size_t{tile} * tile_length + 4 * std::size_t{threadIdx.x};
  const Quad<unsigned> sums = scan_tile(load_quad(job.numbers, first, job.length));
  __shared__ unsigned tile_total;
  if (threadIdx.x == default_block - 1) tile_total = sums.at[3];
  __syncthreads();

  const unsigned found = link(statuses, tile, tile_total);
  __shared__ unsigned earlier_tiles;
  if (threadIdx.x == 0) earlier_tiles = found;
  __syncthreads();

  store_quad(job.output, first, job.length, add_to_each(sums, earlier_tiles));
}

template <Link link>
void scan_in_one_launch(HipSample& gpu, Job& job) {
  const unsigned tiles = blocks_for(job.length, tile_length);
  auto* const words = gpu.scratch<Status>();
  gpu.zero(words, 1 + tiles);
  gpu.launch(scan_linked_tiles<link>, tiles, default_block, 0, job, words, words + 1);
}

/// The counter that assigns the tiles, and a status for each.
inline std::size_t counter_and_statuses(const Job& job) {
  return (1 + blocks_for(job.length, tile_length)) * sizeof(Status);
}

}  // namespace hipladder::prefix_sum
