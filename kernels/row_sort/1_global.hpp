// Rung 1: a launch for each pass of the network, which runs that pass on every row at once.
//
// The network is flip and disperse (hipladder/network.hpp), so a row of any length sorts in place.
#pragma once

#include <hipladder/network.hpp>

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/row_sort/comparator.hpp"
#include "kernels/row_sort/job.hpp"

namespace hipladder::row_sort {

template <typename Integer>
__global__ void number_columns(Integer* indices, Rows rows) {
  const std::size_t i = global_index();
  if (i < rows.count * rows.length) indices[i] = i % rows.length;
}

/// A thread for each comparator. The row comes from a division, and not from blockIdx.y, because
/// a grid may be limited to 65,535 blocks in y.
template <typename Key>
__global__ void global_pass(Job<Key> job, network::Pass pass, std::size_t items_per_row) {
  const std::size_t row = global_index() / items_per_row;
  const auto [low, high] = pass.comparator(global_index() % items_per_row);
  if (row >= job.rows.count || high >= job.rows.length) return;

  const std::size_t start = row * job.rows.length;
  order_entries(job.keys, job.indices, start + low, start + high, job.increasing);
}

template <typename Key>
void launch_global_pass(HipSample& gpu, const Job<Key>& job, network::Pass pass) {
  const std::size_t items_per_row = pass.work_items(job.rows.length);
  gpu.launch(global_pass<Key>, blocks_for(job.rows.count * items_per_row), default_block, 0, job,
             pass, items_per_row);
}

template <typename Key>
void sort_in_global_memory(HipSample& gpu, Job<Key>& job) {
  if (job.indices != nullptr) {
    gpu.launch(number_columns<Index>, blocks_for(job.rows.count * job.rows.length), default_block,
               0, job.indices, job.rows);
  }
  network::for_each_pass(network::stage_count(job.rows.length),
                         [&](network::Pass pass) { launch_global_pass(gpu, job, pass); });
}

}  // namespace hipladder::row_sort
