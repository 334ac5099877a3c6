// Rung 3: a thread keeps a patch of 4 x 4 distances in registers, in a tile of twice the side.
#pragma once

#include "kernels/floyd_warshall/2_blocked.hpp"
#include "kernels/quad.hpp"

namespace hipladder::floyd_warshall {

inline constexpr unsigned patches_across = largest_tile / 4;

/// Tries one node k for four neighbouring distances of a row.
__device__ inline void relax_quad(Quad<unsigned>& best, unsigned to_k, Quad<unsigned> from_k) {
  HIPLADDER_UNROLL
  for (unsigned j = 0; j < 4; ++j) {
    const unsigned through_k = to_k + from_k.at[j];
    best.at[j] = through_k < best.at[j] ? through_k : best.at[j];
  }
}

static __global__ void __launch_bounds__((patches_across * patches_across))
    relax_patches(Job job, unsigned pivot, Phase phase) {
  __shared__ Quad<unsigned> to_pivot[largest_tile][patches_across];
  __shared__ Quad<unsigned> from_pivot[largest_tile][patches_across];
  const Place own = place_of_block(phase, pivot);
  const unsigned top = 4 * threadIdx.y;
  const unsigned x = threadIdx.x;
  const auto swizzle = [](unsigned quad) { return quad ^ threadIdx.y; };
  const auto quad_in = [&](Place tile, unsigned i) {
    return in_tile<largest_tile>(job, tile, top + i, 4 * x);
  };

  Quad<unsigned> best[4];
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < 4; ++i) {
    to_pivot[top + i][swizzle(x)] = load_quad(quad_in({own.row, pivot}, i));
    from_pivot[top + i][x] = load_quad(quad_in({pivot, own.column}, i));
    best[i] = load_quad(quad_in(own, i));
  }
  __syncthreads();

  // Each turn takes four nodes k, so that both tiles are read by wide loads.
  for (unsigned quad = 0; quad < patches_across; ++quad) {
    Quad<unsigned> from_k[4];
    HIPLADDER_UNROLL
    for (unsigned k = 0; k < 4; ++k) from_k[k] = from_pivot[4 * quad + k][x];
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      const Quad<unsigned> to_k = to_pivot[top + i][swizzle(quad)];
      HIPLADDER_UNROLL
      for (unsigned k = 0; k < 4; ++k) relax_quad(best[i], to_k.at[k], from_k[k]);
    }
  }

  HIPLADDER_UNROLL
  for (unsigned i = 0; i < 4; ++i) store_quad(quad_in(own, i), best[i]);
}

}  // namespace hipladder::floyd_warshall
