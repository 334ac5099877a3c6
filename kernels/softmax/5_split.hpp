// Rung 5: a long row is cut into pieces, with a block for each, so that a few rows fill the device.
#pragma once

#include <algorithm>
#include <cstddef>

#include "kernels/softmax/4_packed.hpp"

namespace hipladder::softmax {

/// This block's piece. `pieces` consecutive blocks share each row evenly.
__device__ inline Span own_piece(const Job& job, unsigned pieces) {
  const unsigned row_begin = span_of(job, blockIdx.x / pieces).begin;
  const unsigned piece = blockIdx.x % pieces;
  return {row_begin + job.columns * piece / pieces, row_begin + job.columns * (piece + 1) / pieces};
}

static __global__ void summarize_pieces(Job job, unsigned pieces, Summary* summaries) {
  const Summary piece = summarize_packs(job, own_piece(job, pieces));
  if (threadIdx.x == 0) summaries[blockIdx.x] = piece;
}

static __global__ void write_pieces(Job job, unsigned pieces, const Summary* summaries) {
  const Summary* const of_row = summaries + (blockIdx.x - blockIdx.x % pieces);
  const Summary row = merge_across_block(threadIdx.x < pieces ? of_row[threadIdx.x] : Summary{});
  write_packs(job, own_piece(job, pieces), row);
}

inline constexpr unsigned shortest_piece = 4 * block_step;
static_assert(max_columns / shortest_piece <= default_block, "A thread loads one piece's summary.");

inline unsigned most_pieces(const Job& job) { return job.columns / shortest_piece; }

inline std::size_t split_scratch(const Job& job) {
  return sizeof(Summary) * job.rows * most_pieces(job);
}

inline void softmax_in_pieces(HipSample& gpu, Job& job) {
  const unsigned pieces =
      std::min(most_pieces(job), blocks_to_fill(gpu.compute_units()) / job.rows);
  if (pieces < 2) return softmax_by<packed_rows>(gpu, job);
  auto* const summaries = gpu.scratch<Summary>();
  gpu.launch(summarize_pieces, job.rows * pieces, default_block, 0, job, pieces, summaries);
  gpu.launch(write_pieces, job.rows * pieces, default_block, 0, job, pieces, summaries);
}

}  // namespace hipladder::softmax
