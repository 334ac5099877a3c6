// Rung 9: the library's sample sort, in hipladder/detail/partition/. With scratch memory, it
// partitions a long array into buckets that each fit in a block, so no big pass is left.
#pragma once

#include <hipladder/sort.hpp>

#include "kernels/bitonic_sort/job.hpp"

namespace hipladder::bitonic {

template <typename Key>
std::size_t partition_scratch(const Job<Key>& job) {
  return sort_scratch_bytes<Key>(job.length);
}

template <typename Key>
void sort_by_partition(HipSample& gpu, Job<Key>& job) {
  const Scratch scratch{gpu.scratch(), gpu.scratch_bytes()};
  const hipStream_t stream = gpu.stream().get();
  const hipError_t status = job.increasing
                                ? sort(job.keys, job.length, scratch, Ascending{}, stream)
                                : sort(job.keys, job.length, scratch, Descending{}, stream);
  gpu.launched(status, sort_launch_count<Key>(job.length, scratch));
}

}  // namespace hipladder::bitonic
