// For comparison: the vendor's segmented sort of every row, of which the first k are kept. That is
// how these libraries give a top k of many rows that is sorted and stable.
#pragma once

#include <cstddef>

#include "kernels/arena.hpp"
#include "kernels/row_sort/4_vendor.hpp"
#include "kernels/top_k/job.hpp"

namespace hipladder::selection {

template <typename Key>
std::size_t vendor_scratch(const Job<Key>& job) {
  Arena scratch;
  row_sort::lay_out_argsort<BitsOf<Key>>(job.rows, scratch);
  return scratch.bytes();
}

template <typename Key>
void select_with_vendor(HipSample& gpu, Job<Key>& job) {
  Arena scratch(gpu.scratch());
  row_sort::argsort_with_vendor(gpu, job.keys, job.rows, job.increasing, job.k, job.top_keys,
                                job.top_indices, scratch);
}

}  // namespace hipladder::selection
