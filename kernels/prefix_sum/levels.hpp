// What the first three rungs share: how a scan of one block becomes a scan of any length.
#pragma once

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/prefix_sum/job.hpp"

namespace hipladder::prefix_sum {

/// Each thread of a block passes one number, and gets the sum up to and including that number.
using BlockScan = unsigned (*)(unsigned number);

template <BlockScan scan>
__global__ void scan_blocks(Job job, unsigned* block_totals) {
  const std::size_t i = global_index();
  const unsigned sum = scan(i < job.length ? job.numbers[i] : 0);
  if (i < job.length) job.output[i] = sum;
  if (threadIdx.x == default_block - 1) block_totals[blockIdx.x] = sum;
}

static __global__ void add_earlier_blocks(Job job, const unsigned* scanned_totals) {
  const std::size_t i = global_index();
  if (blockIdx.x > 0 && i < job.length) job.output[i] += scanned_totals[blockIdx.x - 1];
}

/// Scans each block, then the blocks' totals in the same way, and adds those back in.
template <BlockScan scan>
void scan_level(HipSample& gpu, const Job& job, unsigned* totals) {
  const unsigned blocks = blocks_for(job.length);
  gpu.launch(scan_blocks<scan>, blocks, default_block, 0, job, totals);
  if (blocks <= 1) return;
  scan_level<scan>(gpu, {blocks, totals, totals}, totals + blocks);
  gpu.launch(add_earlier_blocks, blocks, default_block, 0, job, totals);
}

template <BlockScan scan>
void scan_in_levels(HipSample& gpu, Job& job) {
  scan_level<scan>(gpu, job, gpu.scratch<unsigned>());
}

inline std::size_t totals_of_all_levels(const Job& job) {
  std::size_t totals = 1;
  for (unsigned blocks = blocks_for(job.length); blocks > 1; blocks = blocks_for(blocks)) {
    totals += blocks;
  }
  return totals * sizeof(unsigned);
}

}  // namespace hipladder::prefix_sum
