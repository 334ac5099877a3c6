#pragma once

#include <algorithm>

#include "kernels/binary_search_hsa/2_async.hpp"

namespace hipladder::binary_search {

/// No signal joins one chunk to another. So while the kernel searches for one chunk, the next
/// chunk's queries can be copied in, and the previous chunk's answers can be copied out.
inline void search_in_chunks(HsaSample& gpu, Job& job) {
  const std::size_t chunks = std::min(job.chunks, job.count);  // No chunk may be empty.
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    const std::size_t first = job.count * chunk / chunks;
    const std::size_t end = job.count * (chunk + 1) / chunks;
    submit_search(gpu, job, first, end - first);
  }
}

}  // namespace hipladder::binary_search
