// Rung 3: the library. A block keeps the best k of its slice in shared memory, and drops at once
// any key that cannot beat the k-th, so most keys cost one read and one comparison.
// The kernel is in hipladder/detail/tournament.hpp.
#pragma once

#include <hipladder/sort.hpp>

#include "kernels/top_k/job.hpp"

namespace hipladder::selection {

template <typename Key>
std::size_t library_scratch(const Job<Key>& job) {
  return top_k_scratch_bytes<Key>(job.rows, job.k);
}

template <typename Key, typename Order>
void call_library(HipSample& gpu, const Job<Key>& job, Order order) {
  const Scratch scratch{gpu.scratch(), gpu.scratch_bytes()};
  const hipError_t status = top_k(job.keys, job.rows, job.k, job.top_keys, job.top_indices, scratch,
                                  order, gpu.stream().get());
  gpu.launched(status, top_k_launch_count<Key>(job.rows, job.k, order));
}

template <typename Key>
void select_with_library(HipSample& gpu, Job<Key>& job) {
  if (job.increasing) {
    call_library(gpu, job, Ascending{});
  } else {
    call_library(gpu, job, Descending{});
  }
}

}  // namespace hipladder::selection
