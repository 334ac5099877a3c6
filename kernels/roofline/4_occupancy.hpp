// Probe 4: a copy by a chosen number of threads, each with one load in flight.
#pragma once

#include "kernels/grid.hpp"
#include "kernels/roofline/job.hpp"

namespace hipladder::roofline {

inline constexpr unsigned small_block = 128;

static __global__ void copy_one_by_one(Job job) {
  for (std::size_t i = global_index(); i < job.length; i += grid_size()) job.output[i] = job.a[i];
}

/// Launches `threads` threads for each compute unit: so few that all blocks run at once.
template <unsigned threads>
void copy_with(HipSample& gpu, Job& job) {
  gpu.launch(copy_one_by_one, gpu.compute_units() * threads / small_block, small_block, 0, job);
}

}  // namespace hipladder::roofline
