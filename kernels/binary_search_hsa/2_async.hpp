#pragma once

#include "kernels/binary_search_hsa/job.hpp"

namespace hipladder::binary_search {

/// Submits the three steps for `count` queries from `first` on, and waits for none of them. Each
/// step depends on the completion signal of the step before.
inline void submit_search(HsaSample& gpu, const Job& job, std::size_t first, std::size_t count) {
  const std::size_t bytes = count * sizeof(unsigned);
  unsigned* const queries = job.device_queries + first;
  unsigned* const answers = job.device_answers + first;

  const hsa_signal_t copied_in = gpu.copy_to_device(queries, job.host_queries + first, bytes);
  const hsa_signal_t searched = gpu.launch_after(copied_in, job.search, grid_for(count), job.table,
                                                 job.table_length, queries, answers, count);
  gpu.copy_to_host(job.host_answers + first, answers, bytes, searched);
}

inline void search_with_async_copies(HsaSample& gpu, Job& job) {
  submit_search(gpu, job, 0, job.count);
}

}  // namespace hipladder::binary_search
