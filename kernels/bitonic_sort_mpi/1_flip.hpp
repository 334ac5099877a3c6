// Rung 1: two ranks exchange their keys, run one flip between them, and each sorts what it keeps.
#pragma once

#include "kernels/bitonic_sort_mpi/network.hpp"

namespace hipladder::bitonic_mpi {

/// Both ranks make the same comparisons, and each keeps the key for its own side.
template <typename Code>
__global__ void flip(Code* own, const Code* theirs, std::size_t count, bool keeps_lesser) {
  const std::size_t i = global_index();
  if (i >= count) return;
  const Code mirrored = theirs[count - 1 - i];
  if ((mirrored < own[i]) == keeps_lesser) own[i] = mirrored;
}

template <typename Code>
void sort_by_flips(HipSample& gpu, Job<Code>& job) {
  sort_across_ranks(gpu, job, [&](Pair pair) {
    const std::size_t count = pair.high_count;
    const Code* const theirs = exchange_keys(gpu, job, pair, count);
    // The keys that were sent: all of the high rank's, and as many from the end of the low rank's.
    Code* const own = job.keys + job.count - count;
    gpu.launch(flip<Code>, blocks_for(count), default_block, 0, own, theirs, count, pair.is_low);
    sort_part(gpu, job);
  });
}

}  // namespace hipladder::bitonic_mpi
