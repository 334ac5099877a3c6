// Rung 2: a round takes a whole tile's worth of nodes k, in three phases, from shared memory.
#pragma once

#include "kernels/floyd_warshall/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::floyd_warshall {

inline constexpr unsigned block_side = 32;

/// A tile's place in the matrix, counted in tiles.
struct Place {
  unsigned row, column;
};

/// The address of the distance at (y, x) of a tile.
template <unsigned side>
__device__ unsigned* in_tile(const Job& job, Place tile, unsigned y, unsigned x) {
  return job.distances + (tile.row * side + y) * job.nodes + tile.column * side + x;
}

/// Phase 1: one block runs the whole algorithm on the pivot tile, which is on the diagonal.
template <unsigned side>
__global__ void solve_pivot(Job job, unsigned pivot) {
  __shared__ unsigned tile[side][side];
  const auto for_own_cells = [](auto work) {
    HIPLADDER_UNROLL
    for (unsigned top = 0; top < side; top += block_side) {
      HIPLADDER_UNROLL
      for (unsigned left = 0; left < side; left += block_side) {
        work(top + threadIdx.y, left + threadIdx.x);
      }
    }
  };

  for_own_cells([&](unsigned y, unsigned x) {
    tile[y][x] = *in_tile<side>(job, {pivot, pivot}, y, x);
  });
  for (unsigned k = 0; k < side; ++k) {
    __syncthreads();
    for_own_cells([&](unsigned y, unsigned x) {
      const unsigned through_k = tile[y][k] + tile[k][x];
      if (through_k < tile[y][x]) tile[y][x] = through_k;
    });
  }
  for_own_cells([&](unsigned y, unsigned x) {
    *in_tile<side>(job, {pivot, pivot}, y, x) = tile[y][x];
  });
}

/// Phase 2 has the tiles in the pivot's row and column, and phase 3 has all the others.
enum class Phase { cross, rest };

__device__ inline Place place_of_block(Phase phase, unsigned pivot) {
  const auto skipping_pivot = [=](unsigned number) { return number < pivot ? number : number + 1; };
  const unsigned other = skipping_pivot(blockIdx.x);
  if (phase == Phase::rest) return {skipping_pivot(blockIdx.y), other};
  return blockIdx.y == 0 ? Place{pivot, other} : Place{other, pivot};
}

/// A block improves one tile, by the ways through each of the pivot's nodes.
static __global__ void relax_tiles(Job job, unsigned pivot, Phase phase) {
  __shared__ unsigned to_pivot[block_side][block_side];
  __shared__ unsigned from_pivot[block_side][block_side];
  const Place own = place_of_block(phase, pivot);
  const unsigned y = threadIdx.y;
  const unsigned x = threadIdx.x;
  to_pivot[y][x] = *in_tile<block_side>(job, {own.row, pivot}, y, x);
  from_pivot[y][x] = *in_tile<block_side>(job, {pivot, own.column}, y, x);
  unsigned best = *in_tile<block_side>(job, own, y, x);
  __syncthreads();

  for (unsigned k = 0; k < block_side; ++k) {
    const unsigned through_k = to_pivot[y][k] + from_pivot[k][x];
    best = through_k < best ? through_k : best;
  }
  *in_tile<block_side>(job, own, y, x) = best;
}

template <unsigned side, void (*relax)(Job, unsigned, Phase), unsigned threads_across>
void solve_in_phases(HipSample& gpu, Job& job) {
  const unsigned others = job.nodes / side - 1;
  const dim3 block(threads_across, threads_across);
  for (unsigned pivot = 0; pivot <= others; ++pivot) {
    gpu.launch(solve_pivot<side>, 1, dim3(block_side, block_side), 0, job, pivot);
    gpu.launch(relax, dim3(others, 2), block, 0, job, pivot, Phase::cross);
    gpu.launch(relax, dim3(others, others), block, 0, job, pivot, Phase::rest);
  }
}

}  // namespace hipladder::floyd_warshall
