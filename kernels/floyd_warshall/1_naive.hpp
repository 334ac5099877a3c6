// Rung 1: a launch for each node k, in which each pair tries the way through k.
#pragma once

#include "kernels/floyd_warshall/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::floyd_warshall {

static __global__ void relax_through(Job job, unsigned k) {
  const unsigned i = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned j = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned* const from_i = job.distances + i * job.nodes;
  const unsigned* const from_k = job.distances + k * job.nodes;

  // Row k and column k never get shorter, so nothing is written that another thread reads.
  const unsigned through_k = from_i[k] + from_k[j];
  if (through_k < from_i[j]) from_i[j] = through_k;
}

inline void solve_node_by_node(HipSample& gpu, Job& job) {
  const dim3 block(largest_tile, 4);
  const dim3 grid(job.nodes / block.x, job.nodes / block.y);
  for (unsigned k = 0; k < job.nodes; ++k) gpu.launch(relax_through, grid, block, 0, job, k);
}

}  // namespace hipladder::floyd_warshall
