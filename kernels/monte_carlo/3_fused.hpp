// Rung 3: a thread makes each random number when it needs it, and stores none.
#pragma once

#include "kernels/monte_carlo/2_reduced.hpp"

namespace hipladder::monte_carlo {

template <typename Words, typename Math>
__global__ void sum_fused(Job job) {
  sum_paths(job, [&](std::size_t path) {
    Words words(job.seed, path);
    Path<Math> future;
    for (unsigned date = 0; date < job.dates; date += 4) {
      const Quad<float> four = normals_from<Math>(words.next());
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < 4; ++i) {
        if (date + i < job.dates) future.advance(job, four.at[i]);
      }
    }
    return future.payoffs(job);
  });
}

template <typename Words, typename Math>
void price_fused(HipSample& gpu, Job& job) {
  gpu.zero(job.totals, sum_count);
  gpu.launch(sum_fused<Words, Math>, job.blocks, default_block, 0, job);
}

}  // namespace hipladder::monte_carlo
