// Rung 5: a pipeline. The next step's tiles are loaded from global memory while the matrix cores
// multiply the current tiles.
#pragma once

#include <type_traits>

#include "kernels/matrix_cores/4_swizzled.hpp"

namespace hipladder::matrix_cores {

struct Tiles {
  SwizzledTile a;
  SwizzledTile b;
};

/// Loads tiles through registers, which have room for only one step's tiles.
struct RegisterLoader {
  static constexpr unsigned steps_ahead = 1;
  Staging staged_a;
  Staging staged_b;

  __device__ void prefetch(Tiles& /*tiles*/, const Matrices& job, Place corner, unsigned start) {
    if (start >= job.k) return;
    staged_a.load(job.a, job.m, job.k, corner.row, start);
    staged_b.load(job.b, job.n, job.k, corner.column, start);
  }
  __device__ void finish(Tiles& tiles) const {
    staged_a.store(tiles.a);
    staged_b.store(tiles.b);
  }
};

/// Loads tiles with NVIDIA's cp.async, which needs no registers, so two steps can be in flight.
template <typename Core>
struct AsyncLoader {
  static constexpr unsigned steps_ahead = 2;

  __device__ static void copy(SwizzledTile& tile, const __half* matrix, unsigned rows, unsigned k,
                              unsigned top, unsigned start) {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Staging::count; ++i) {
      const auto [row, term] = Staging::source(i, rows, top, start);
      const Place place = Staging::place(i);
      Core::start_copy(&tile.at(place.row, place.column), matrix + (row * k + term));
    }
  }

  __device__ void prefetch(Tiles& tiles, const Matrices& job, Place corner, unsigned start) {
    if (Staging::is_whole_and_aligned(job.k, start)) {
      copy(tiles.a, job.a, job.m, job.k, corner.row, start);
      copy(tiles.b, job.b, job.n, job.k, corner.column, start);
    } else if (start < job.k) {
      RegisterLoader at_once;
      at_once.prefetch(tiles, job, corner, start);
      at_once.finish(tiles);
    }
    Core::end_copies();
  }
  __device__ void finish(Tiles& /*tiles*/) const { Core::await_all_groups_but_one(); }
};

template <typename Core>
__global__ void __launch_bounds__(block_threads, 2) multiply_pipelined(Matrices job) {
  using Loader = std::conditional_t<has_tile_loads<Core>, AsyncLoader<Core>, RegisterLoader>;
  constexpr unsigned ahead = Loader::steps_ahead;
  constexpr unsigned stages = ahead + 1;
  __shared__ Tiles tiles[stages];
  const Place corner{blockIdx.y * tile_side, blockIdx.x * tile_side};

  WaveTile<Core> wave_tile;
  Loader loader;
  for (unsigned step = 0; step < ahead; ++step) {
    loader.prefetch(tiles[step], job, corner, step * tile_k);
  }
  for (unsigned step = 0; step * tile_k < job.k; ++step) {
    Tiles& current = tiles[step % stages];
    loader.finish(current);
    __syncthreads();  // One barrier is enough: a slower wave can only be reading another stage.
    loader.prefetch(tiles[(step + ahead) % stages], job, corner, (step + ahead) * tile_k);
    wave_tile.add_product(current.a, current.b);
  }
  wave_tile.store(job, corner.row, corner.column);
}

inline void multiply_in_pipeline(HipSample& gpu, Job& job) {
  gpu.launch(multiply_pipelined<NativeCore>, grid_of_tiles(job), block_threads, 0, job);
}

}  // namespace hipladder::matrix_cores
