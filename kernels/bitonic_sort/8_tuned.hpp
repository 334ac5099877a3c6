// Rung 8: the library. Each thread holds up to 32 keys, as in rung 7, and the big passes run in
// tiles too, so that one launch holds more of them. Start reading at hipladder/detail/tile.hpp.
#pragma once

#include <hipladder/sort.hpp>

#include "kernels/bitonic_sort/job.hpp"

namespace hipladder::bitonic {

template <typename Key>
void sort_with_library(HipSample& gpu, Job<Key>& job) {
  const hipStream_t stream = gpu.stream().get();
  const hipError_t status = job.increasing ? sort(job.keys, job.length, Ascending{}, stream)
                                           : sort(job.keys, job.length, Descending{}, stream);
  gpu.launched(status, sort_launch_count<Key>(job.length));
}

}  // namespace hipladder::bitonic
