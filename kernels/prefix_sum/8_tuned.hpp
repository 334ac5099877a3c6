// Rung 8: each thread holds several quads in registers. A tile is then so large that its ticket,
// barriers and look-back cost little for each number.
#pragma once

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/prefix_sum/3_wave.hpp"
#include "kernels/prefix_sum/7_window.hpp"
#include "kernels/prefix_sum/job.hpp"
#include "kernels/quad.hpp"

namespace hipladder::prefix_sum {

/// Scans what a wave holds: `quads` rows, with a quad of each in every lane. Returns the total.
template <unsigned quads>
__device__ unsigned scan_rows(Quad<unsigned> (&rows)[quads]) {
  unsigned sums[quads];
  HIPLADDER_UNROLL
  for (unsigned q = 0; q < quads; ++q) {
    HIPLADDER_UNROLL
    for (unsigned i = 1; i < 4; ++i) rows[q].at[i] += rows[q].at[i - 1];
    sums[q] = rows[q].at[3];
  }
  scan_wave(sums);

  unsigned earlier_rows = 0;
  HIPLADDER_UNROLL
  for (unsigned q = 0; q < quads; ++q) {
    const unsigned before_quad = earlier_rows + sums[q] - rows[q].at[3];
    HIPLADDER_UNROLL
    for (unsigned& number : rows[q].at) number += before_quad;
    earlier_rows += __shfl(sums[q], static_cast<int>(wave_size()) - 1);
  }
  return earlier_rows;
}

/// The sum of all the numbers before this wave's rows. `wave_total` is the sum of those rows.
template <unsigned threads>
__device__ unsigned sum_before_wave(Status* statuses, unsigned tile, unsigned wave_total) {
  const Status* const wave_totals = gather_from_waves<threads>(wave_total);
  unsigned earlier_waves = 0;
  unsigned tile_total = 0;
  for (unsigned wave = 0; wave < threads / wave_size(); ++wave) {
    if (wave == threadIdx.x / wave_size()) earlier_waves = tile_total;
    tile_total += static_cast<unsigned>(wave_totals[wave]);
  }
  return look_back_together<threads>(statuses, tile, tile_total) + earlier_waves;
}

template <unsigned threads, unsigned quads>
__global__ void __launch_bounds__(threads)
    scan_in_one_pass(Job job, Status* next_tile, Status* statuses) {
  const Status ticket = threadIdx.x == 0 ? atomicAdd(next_tile, Status{1}) : 0;
  const auto tile = static_cast<unsigned>(gather_from_waves<threads>(ticket)[0]);

  const unsigned lane = threadIdx.x % wave_size();
  const unsigned row_length = 4 * wave_size();
  const unsigned first = (tile * threads + threadIdx.x - lane) * 4 * quads + 4 * lane;
  const auto length = static_cast<unsigned>(job.length);

  Quad<unsigned> rows[quads];
  if (tile + 1 < gridDim.x) {  // With no bounds to check, all the loads are in flight at once.
    HIPLADDER_UNROLL
    for (unsigned q = 0; q < quads; ++q) rows[q] = load_quad(job.numbers + first + q * row_length);
  } else {
    HIPLADDER_UNROLL
    for (unsigned q = 0; q < quads; ++q) {
      rows[q] = load_quad(job.numbers, first + q * row_length, length);
    }
  }

  const unsigned before_wave = sum_before_wave<threads>(statuses, tile, scan_rows(rows));

  HIPLADDER_UNROLL
  for (unsigned q = 0; q < quads; ++q) {
    HIPLADDER_UNROLL
    for (unsigned& sum : rows[q].at) sum += before_wave;
    store_quad(job.output, first + q * row_length, length, rows[q]);
  }
}

template <unsigned threads = 256, unsigned quads = 8>
struct SinglePass {
  static unsigned tiles(const Job& job) { return blocks_for(job.length, 4 * quads * threads); }

  /// The counter that deals out the tiles, and a status for each.
  static std::size_t scratch_bytes(const Job& job) { return (1 + tiles(job)) * sizeof(Status); }

  static void scan(HipSample& gpu, Job& job) {
    auto* const words = gpu.scratch<Status>();
    gpu.zero(words, 1 + tiles(job));
    gpu.launch(scan_in_one_pass<threads, quads>, tiles(job), threads, 0, job, words, words + 1);
  }
};

}  // namespace hipladder::prefix_sum
