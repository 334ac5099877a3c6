// Rung 5: a pipeline. The next step's terms travel from global memory while the matrix cores work
// on this step's.
#pragma once

#include <type_traits>

#include "kernels/matrix_cores/4_swizzled.hpp"

namespace hipladder::matrix_cores {

struct Tiles {
  SwizzledTile a;
  SwizzledTile b;
};

/// Brings in a step's tiles by way of registers, which have room for one step.
struct ThroughRegisters {
  static constexpr unsigned steps_ahead = 1;
  Share of_a;
  Share of_b;

  __device__ void ask(Tiles& /*tiles*/, const Matrices& job, Place corner, unsigned start) {
    if (start >= job.k) return;
    of_a.load(job.a, job.m, job.k, corner.row, start);
    of_b.load(job.b, job.n, job.k, corner.column, start);
  }
  __device__ void await(Tiles& tiles) const {
    of_a.store(tiles.a);
    of_b.store(tiles.b);
  }
};

/// The same by NVIDIA's copies. They hold no registers, so two steps can be on their way.
template <typename Core>
struct Directly {
  static constexpr unsigned steps_ahead = 2;

  __device__ static void copy(SwizzledTile& tile, const __half* matrix, unsigned rows, unsigned k,
                              unsigned top, unsigned start) {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Share::count; ++i) {
      const auto [row, term] = Share::source(i, rows, top, start);
      const Place place = Share::place(i);
      Core::start_copy(&tile.at(place.row, place.column), matrix + (row * k + term));
    }
  }

  __device__ void ask(Tiles& tiles, const Matrices& job, Place corner, unsigned start) {
    if (Share::is_whole_and_aligned(job.k, start)) {
      copy(tiles.a, job.a, job.m, job.k, corner.row, start);
      copy(tiles.b, job.b, job.n, job.k, corner.column, start);
    } else if (start < job.k) {
      ThroughRegisters at_once;
      at_once.ask(tiles, job, corner, start);
      at_once.await(tiles);
    }
    Core::end_copies();
  }
  __device__ void await(Tiles& /*tiles*/) const { Core::await_all_groups_but_one(); }
};

template <typename Core>
__global__ void __launch_bounds__(block_threads, 2) multiply_pipelined(Matrices job) {
  using Loader = std::conditional_t<moves_tiles<Core>, Directly<Core>, ThroughRegisters>;
  constexpr unsigned ahead = Loader::steps_ahead;
  constexpr unsigned sets = ahead + 1;
  __shared__ Tiles tiles[sets];
  const Place corner{blockIdx.y * tile_side, blockIdx.x * tile_side};

  Patch<Core> patch;
  Loader loader;
  for (unsigned step = 0; step < ahead; ++step) {
    loader.ask(tiles[step], job, corner, step * step_terms);
  }
  for (unsigned step = 0; step * step_terms < job.k; ++step) {
    Tiles& current = tiles[step % sets];
    loader.await(current);
    __syncthreads();  // One is enough: a slower wave is at worst still reading another set.
    loader.ask(tiles[(step + ahead) % sets], job, corner, (step + ahead) * step_terms);
    patch.add_product(current.a, current.b);
  }
  patch.store(job, corner.row, corner.column);
}

inline void multiply_in_pipeline(HipSample& gpu, Job& job) {
  gpu.launch(multiply_pipelined<NativeCore>, grid_of_tiles(job), block_threads, 0, job);
}

}  // namespace hipladder::matrix_cores
