// Rung 3: a block shares tiles of a and b, and a wave uses each fragment for several instructions.
// All loads are 16 bytes wide.
#pragma once

#include "kernels/matrix_cores/2_wave.hpp"

namespace hipladder::matrix_cores {

inline constexpr unsigned tile_side = 128;
inline constexpr unsigned tile_k = 2 * side;
inline constexpr unsigned row_chunks = tile_k / 8;

/// The contents of a Chunk.
struct alignas(16) EightHalves {
  __half at[8];
};

/// One step's `tile_k` columns, of a block's rows of a or of b.
struct PlainTile {
  Chunk chunks[tile_side][row_chunks];

  __device__ Chunk& at(unsigned row, unsigned chunk) { return chunks[row][chunk]; }
};

/// The registers in which a thread stages its chunks of a tile, between global and shared memory.
struct Staging {
  static constexpr unsigned count = tile_side * row_chunks / block_threads;
  Chunk chunks[count];

  /// The row of the thread's chunk `i`, and which chunk of that row it is.
  __device__ static Place place(unsigned i) {
    return {(i * block_threads + threadIdx.x) / row_chunks, threadIdx.x % row_chunks};
  }

  __device__ static bool is_whole_and_aligned(unsigned k, unsigned start) {
    return start + tile_k <= k && k % 8 == 0;
  }

  /// Past the last row it repeats the last row, since the sums of such rows are never stored.
  __device__ static Place source(unsigned i, unsigned rows, unsigned top, unsigned start) {
    return {std::min(top + place(i).row, rows - 1), start + 8 * place(i).column};
  }

  __device__ void load(const __half* matrix, unsigned rows, unsigned k, unsigned top,
                       unsigned start) {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      const auto [row, term] = source(i, rows, top, start);
      if (is_whole_and_aligned(k, start)) {
        chunks[i] = *reinterpret_cast<const Chunk*>(matrix + (row * k + term));
      } else {
        EightHalves halves;
        HIPLADDER_UNROLL
        for (unsigned j = 0; j < 8; ++j) halves.at[j] = element(matrix, rows, k, row, term + j);
        // With a direct cast to Chunk, clang 15 would keep `halves` in scratch memory.
        const auto words = __builtin_bit_cast(Quad<unsigned>, halves);
        chunks[i] = Chunk{words.at[0], words.at[1], words.at[2], words.at[3]};
      }
    }
  }

  template <typename Tile>
  __device__ void store(Tile& tile) const {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < count; ++i) tile.at(place(i).row, place(i).column) = chunks[i];
  }
};

/// Loads the fragments of two instructions at once. A lane loads twice as many contiguous halves as
/// one instruction takes, and splits them between the two. That permutes k alike in a and b.
template <typename Core, typename Tile>
__device__ void load_pair(Fragment<Core> (&pair)[2], Tile& tile, unsigned top,
                          [[maybe_unused]] bool is_a) {
  if constexpr (has_tile_loads<Core>) {
    pair[0] = __builtin_bit_cast(Fragment<Core>, Core::load_fragment(tile, top, 0, is_a));
    pair[1] = __builtin_bit_cast(Fragment<Core>, Core::load_fragment(tile, top, 2, is_a));
  } else {
    HIPLADDER_UNROLL
    for (unsigned first = 0; first < Core::inputs; first += Core::contiguous) {
      const Place place = Core::of_input(threadIdx.x % Core::lanes, first);
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < 2 * Core::contiguous; i += 8) {
        const Chunk chunk = tile.at(top + place.row, (2 * place.column + i) / 8);
        const auto halves = __builtin_bit_cast(EightHalves, chunk);
        HIPLADDER_UNROLL
        for (unsigned j = i; j < i + 8; ++j) {
          pair[j / Core::contiguous].at[first + j % Core::contiguous] = halves.at[j - i];
        }
      }
    }
  }
}

/// A wave's part of its block's sums: 64 x 64, or on a Radeon 64 x 32.
template <typename Core>
struct WaveTile {
  static constexpr unsigned waves_across = block_threads / Core::lanes / 2;
  static constexpr unsigned rows = tile_side / 2 / side;
  static constexpr unsigned columns = tile_side / waves_across / side;

  unsigned top = threadIdx.x / Core::lanes / waves_across * rows * side;
  unsigned left = threadIdx.x / Core::lanes % waves_across * columns * side;
  Accumulator<Core> sums[rows][columns] = {};

  template <typename Tile>
  __device__ void add_product(Tile& tile_a, Tile& tile_b) {
    Fragment<Core> b[columns][2];
    HIPLADDER_UNROLL
    for (unsigned c = 0; c < columns; ++c) load_pair(b[c], tile_b, left + c * side, false);
    HIPLADDER_UNROLL
    for (unsigned r = 0; r < rows; ++r) {
      Fragment<Core> a[2];
      load_pair(a, tile_a, top + r * side, true);
      HIPLADDER_UNROLL
      for (unsigned c = 0; c < columns; ++c) multiply_add(a[0], b[c][0], sums[r][c]);
      HIPLADDER_UNROLL
      for (unsigned c = 0; c < columns; ++c) multiply_add(a[1], b[c][1], sums[r][c]);
    }
  }

  __device__ void store(const Matrices& job, unsigned tile_top, unsigned tile_left) const {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < rows * columns; ++i) {
      const unsigned r = i / columns;
      const unsigned c = i % columns;
      store_sums(job, sums[r][c], tile_top + top + r * side, tile_left + left + c * side);
    }
  }
};

template <typename Core, typename Tile>
__global__ void __launch_bounds__(block_threads, 2) multiply_tiles(Matrices job) {
  __shared__ Tile tile_a;
  __shared__ Tile tile_b;
  const unsigned top = blockIdx.y * tile_side;
  const unsigned left = blockIdx.x * tile_side;

  WaveTile<Core> wave_tile;
  for (unsigned start = 0; start < job.k; start += tile_k) {
    Staging staged_a;
    Staging staged_b;
    staged_a.load(job.a, job.m, job.k, top, start);
    staged_b.load(job.b, job.n, job.k, left, start);
    staged_a.store(tile_a);
    staged_b.store(tile_b);
    __syncthreads();  // Both tiles are complete.
    wave_tile.add_product(tile_a, tile_b);
    __syncthreads();  // Every wave has finished reading the tiles.
  }
  wave_tile.store(job, top, left);
}

inline dim3 grid_of_tiles(const Matrices& job) {
  return {blocks_for(job.n, tile_side), blocks_for(job.m, tile_side)};
}

template <typename Tile>
void multiply_by_tiles(HipSample& gpu, Job& job) {
  gpu.launch(multiply_tiles<NativeCore, Tile>, grid_of_tiles(job), block_threads, 0, job);
}

}  // namespace hipladder::matrix_cores
