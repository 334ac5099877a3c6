// Rung 1: argsort a copy of every row with the plain network, and keep the first k.
#pragma once

#include <cstddef>

#include "kernels/arena.hpp"
#include "kernels/grid.hpp"
#include "kernels/row_sort/1_global.hpp"
#include "kernels/top_k/job.hpp"

namespace hipladder::selection {

template <typename Key>
__global__ void keep_first_k(Job<Key> job, const Key* sorted_keys, const Index* sorted_indices) {
  const std::size_t i = global_index();
  if (i >= job.rows.count * job.k) return;
  const std::size_t from = i / job.k * job.rows.length + i % job.k;
  job.top_keys[i] = sorted_keys[from];
  job.top_indices[i] = sorted_indices[from];
}

template <typename Key>
row_sort::Job<Key> lay_out_copy(Rows rows, bool increasing, Arena& scratch) {
  const std::size_t count = rows.count * rows.length;
  return {scratch.take<Key>(count), scratch.take<Index>(count), rows, increasing, true};
}

template <typename Key>
std::size_t sorting_scratch(const Job<Key>& job) {
  Arena scratch;
  lay_out_copy<Key>(job.rows, true, scratch);
  return scratch.bytes();
}

template <typename Key>
void select_by_sorting(HipSample& gpu, Job<Key>& job) {
  Arena scratch(gpu.scratch());
  row_sort::Job<Key> copy = lay_out_copy<Key>(job.rows, job.increasing, scratch);
  HIP_CHECK(hipMemcpyAsync(copy.keys, job.keys, job.rows.count * job.rows.length * sizeof(Key),
                           hipMemcpyDeviceToDevice, gpu.stream().get()));
  row_sort::sort_in_global_memory(gpu, copy);
  gpu.launch(keep_first_k<Key>, blocks_for(job.rows.count * job.k), default_block, 0, job,
             copy.keys, copy.indices);
}

}  // namespace hipladder::selection
