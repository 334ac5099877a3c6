// Rung 2: a thread for each key, which finds its partner by inverting one bit of its index.
#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/bitonic_sort/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::bitonic {

/// `k` is the length of the runs being built, and `j` the distance between partners.
template <typename Key>
__global__ void xor_pass(Key* keys, std::size_t length, std::size_t k, std::size_t j,
                         bool increasing) {
  const std::size_t i = global_index();
  if (i >= length) return;

  // Both keys of a pair have a thread. If both acted they would race, so only the lower one acts.
  const std::size_t partner = i ^ j;
  if (partner < i) return;

  const bool backwards = (i & k) != 0;
  compare_exchange(keys[i], keys[partner], increasing != backwards);
}

template <typename Key>
void sort_by_xor(HipSample& gpu, Job<Key>& job) {
  for (unsigned stage = 0; std::size_t{1} << stage < job.length; ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) {
      const std::size_t k = std::size_t{2} << stage;
      const std::size_t j = k >> (pass + 1);
      gpu.launch(xor_pass<Key>, blocks_for(job.length), default_block, 0, job.keys, job.length, k,
                 j, job.increasing);
      job.after_pass(stage, pass);
    }
  }
}

}  // namespace hipladder::bitonic
