// Rung 3: two ranks first find out how many keys must change sides, and send only these keys.
#pragma once

#include "kernels/bitonic_sort_mpi/2_merge.hpp"

namespace hipladder::bitonic_mpi {

/// How many comparators of the flip would swap. Both ranks search in step, and see the same keys.
template <typename Code>
std::size_t count_crossing(HipSample& gpu, Job<Code>& job, Pair pair) {
  std::size_t least = 0;
  std::size_t most = pair.high_count;
  while (least < most) {
    // Comparator n joins the low rank's key n from the end with the high rank's key n.
    const std::size_t guess = (least + most) / 2;
    const std::size_t place = pair.is_low ? job.count - 1 - guess : guess;
    Code own = 0;
    copy(&own, job.keys + place, 1, hipMemcpyDeviceToHost, gpu.stream());
    const Code theirs = job.link->exchange(pair.partner, own);
    if (pair.is_low ? theirs < own : own < theirs) {
      least = guess + 1;
    } else {
      most = guess;
    }
  }
  return least;
}

template <typename Code>
void sort_by_crossings(HipSample& gpu, Job<Code>& job) {
  Code* spare = second_share(gpu, job);
  sort_across_ranks(gpu, job, [&](Pair pair) {
    const std::size_t count = count_crossing(gpu, job, pair);
    if (count > 0) exchange_and_merge(gpu, job, pair, count, spare);
  });
}

}  // namespace hipladder::bitonic_mpi
