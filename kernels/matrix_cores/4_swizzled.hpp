// Rung 4: the kernel of rung 3, on tiles whose chunks are reordered against bank conflicts.
#pragma once

#include "kernels/matrix_cores/3_shared.hpp"

namespace hipladder::matrix_cores {

/// Two rows span the 32 banks. Four consecutive pairs of rows each permute their chunks
/// differently, so the same chunk of eight consecutive rows also spans all the banks.
struct SwizzledTile {
  Chunk chunks[tile_side][row_chunks];

  __device__ Chunk& at(unsigned row, unsigned chunk) {
    return chunks[row][chunk ^ (row / 2 % row_chunks)];
  }
};

}  // namespace hipladder::matrix_cores
