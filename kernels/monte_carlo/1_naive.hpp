// Rung 1: one kernel fills an array with random numbers, and a second kernel reads them.
#pragma once

#include "kernels/monte_carlo/path.hpp"

namespace hipladder::monte_carlo {

/// The array has a row for each date, so that neighbouring threads touch neighbouring numbers.
static __global__ void store_normals(Job job, float* normals) {
  const std::size_t path = global_index();
  if (path >= job.paths) return;

  PathWords words(job.seed, path);
  for (std::size_t date = 0; date < job.dates; date += 4) {
    const Quad<float> four = normals_from<Precise>(words.next());
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      if (date + i < job.dates) normals[(date + i) * job.paths + path] = four.at[i];
    }
  }
}

__device__ inline Sums walk_stored(const Job& job, const float* normals, std::size_t path) {
  Path<Precise> future;
  for (std::size_t date = 0; date < job.dates; ++date) {
    future.advance(job, normals[date * job.paths + path]);
  }
  return future.payoffs(job);
}

static __global__ void add_each_path(Job job, const float* normals) {
  const std::size_t path = global_index();
  if (path < job.paths) add_to_totals(job, walk_stored(job, normals, path));
}

inline std::size_t bytes_of_normals(const Job& job) {
  return sizeof(float) * job.paths * job.dates;
}

inline void price_naively(HipSample& gpu, Job& job) {
  gpu.zero(job.totals, sum_count);
  gpu.launch(store_normals, blocks_for(job.paths), default_block, 0, job, gpu.scratch<float>());
  gpu.launch(add_each_path, blocks_for(job.paths), default_block, 0, job, gpu.scratch<float>());
}

}  // namespace hipladder::monte_carlo
