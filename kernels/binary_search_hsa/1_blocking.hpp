#pragma once

#include "common/hsa/check.hpp"
#include "kernels/binary_search_hsa/job.hpp"

namespace hipladder::binary_search {

/// The host keeps the three steps in order, by waiting for each before it starts the next.
inline void search_with_blocking_copies(HsaSample& gpu, Job& job) {
  const std::size_t bytes = job.count * sizeof(unsigned);
  HSA_CHECK(hsa_memory_copy(job.device_queries, job.host_queries, bytes));
  gpu.launch(job.search, grid_for(job.count), job.table, job.table_length, job.device_queries,
             job.device_answers, job.count);
  gpu.wait();  // hsa_memory_copy knows nothing of the queue, and would not wait for the kernel.
  HSA_CHECK(hsa_memory_copy(job.host_answers, job.device_answers, bytes));
}

}  // namespace hipladder::binary_search
