// Rung 2: a thread makes each random number when it needs it, and stores none.
#pragma once

#include "kernels/monte_carlo/path.hpp"

namespace hipladder::monte_carlo {

template <typename Words, typename Math>
__device__ Sums walk(const Job& job, unsigned path) {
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
}

static __global__ void walk_one_each(Job job) {
  const std::size_t path = global_index();
  if (path < job.paths) add_to_totals(job, walk<PathWords, Precise>(job, path));
}

inline void price_fused(HipSample& gpu, Job& job) {
  gpu.zero(job.totals, sum_count);
  gpu.launch(walk_one_each, blocks_for(job.paths), default_block, 0, job);
}

}  // namespace hipladder::monte_carlo
