// Rung 4: a block loads a tile with a wide halo, and makes several steps before it stores any cell.
#pragma once

#include "kernels/heat/1_naive.hpp"

namespace hipladder::heat {

// The tile includes its halo. A wider halo saves more trips to memory, and repeats more arithmetic.
inline constexpr int tile_width = 128;
inline constexpr int tile_height = 64;
inline constexpr int halo = 8;
inline constexpr int strip_height = 16;  // The cells of one column that a thread keeps.
inline constexpr int strips = tile_height / strip_height;

__device__ inline bool lies_in(int place, int first, int end) {
  return first <= place && place < end;
}

/// Makes up to `halo` steps.
static __global__ void __launch_bounds__((tile_width * strips)) step_tiles(Plate plate, int steps) {
  __shared__ float tile[tile_height][tile_width];
  const int column = static_cast<int>(threadIdx.x);
  const int top = static_cast<int>(threadIdx.y) * strip_height;
  const int x = static_cast<int>(blockIdx.x) * (tile_width - 2 * halo) - halo + column;
  const int y = static_cast<int>(blockIdx.y) * (tile_height - 2 * halo) - halo + top;
  const auto on_plate = [&](int i) {
    return lies_in(x, 0, plate.width) && lies_in(y + i, 0, plate.height);
  };

  float cells[strip_height];
  HIPLADDER_UNROLL
  for (int i = 0; i < strip_height; ++i) {
    cells[i] = on_plate(i) ? plate.now[(y + i) * plate.pitch + x] : 0;
  }

  // A cell on the tile's rim lacks a neighbour, and takes itself. The error stays in the halo.
  const int west = column > 0 ? column - 1 : column;
  const int east = column < tile_width - 1 ? column + 1 : column;
  const int above = top > 0 ? top - 1 : top;
  const int below = top + strip_height < tile_height ? top + strip_height : tile_height - 1;

  for (int step = 0; step < steps; ++step) {
    HIPLADDER_UNROLL
    for (int i = 0; i < strip_height; ++i) tile[top + i][column] = cells[i];
    __syncthreads();

    float north = tile[above][column];
    HIPLADDER_UNROLL
    for (int i = 0; i < strip_height; ++i) {
      const float south = i + 1 < strip_height ? cells[i + 1] : tile[below][column];
      const float next = stepped(cells[i], north, south, tile[top + i][west], tile[top + i][east]);
      north = cells[i];
      cells[i] = on_plate(i) ? next : 0;
    }
    __syncthreads();
  }

  if (!lies_in(column, halo, tile_width - halo)) return;
  HIPLADDER_UNROLL
  for (int i = 0; i < strip_height; ++i) {
    if (on_plate(i) && lies_in(top + i, halo, tile_height - halo)) {
      plate.next[(y + i) * plate.pitch + x] = cells[i];
    }
  }
}

inline void step_by_tiles(HipSample& gpu, Job& job) {
  Plate& plate = job.plate;
  const dim3 grid(blocks_for(plate.width, tile_width - 2 * halo),
                  blocks_for(plate.height, tile_height - 2 * halo));
  for (int left = job.steps; left > 0; left -= halo) {
    gpu.launch(step_tiles, grid, dim3(tile_width, strips), 0, plate, left < halo ? left : halo);
    std::swap(plate.now, plate.next);
  }
}

}  // namespace hipladder::heat
