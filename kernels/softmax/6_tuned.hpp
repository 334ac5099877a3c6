// Rung 6: a row gets just enough threads to hold it in registers, and so is read only once.
#pragma once

#include "kernels/softmax/5_split.hpp"

namespace hipladder::softmax {

/// A team is the threads of one row: some lanes of a wave, or else a whole block.
template <typename Operation>
__device__ float reduce_team(float value, unsigned team) {
  return team <= wave_size() ? reduce_lanes<Operation>(value, team)
                             : reduce_block<Operation>(value);
}

template <unsigned packs>
__global__ void __launch_bounds__(largest_block) rows_in_registers(Job job, unsigned team) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  // A team with no row must still join in its wave's shuffles. It gets an empty span.
  const Span row = thread / team < job.rows ? span_of(job, thread / team) : Span{1, 1};
  const unsigned first = pack_start(row.begin) + thread % team * pack_length;
  const unsigned step = team * pack_length;

  Pack loaded[packs];
  HIPLADDER_UNROLL
  for (unsigned p = 0; p < packs; ++p) loaded[p] = load_pack(job, row, first + p * step);

  Floats numbers[packs];
  float max = Max::identity;
  HIPLADDER_UNROLL
  for (unsigned p = 0; p < packs; ++p) {
    numbers[p] = unpack(loaded[p], row, first + p * step);
    max = fmaxf(max, reduce_pack<Max>(numbers[p]));
  }
  max = reduce_team<Max>(max, team);

  float sum = 0;
  HIPLADDER_UNROLL
  for (unsigned p = 0; p < packs; ++p) {
    numbers[p] = exponentials(numbers[p], max);
    sum += reduce_pack<Sum>(numbers[p]);
  }
  const float scale = 1 / reduce_team<Sum>(sum, team);

  HIPLADDER_UNROLL
  for (unsigned p = 0; p < packs; ++p) store_pack(job, row, first + p * step, numbers[p], scale);
}

/// The threads that hold a row, at `packs` each: a power of two up to 32, or else whole waves.
inline unsigned team_for(unsigned columns, unsigned packs) {
  constexpr unsigned widest_wave = 64;
  // A row's first pack may start with up to this many elements of the previous row.
  const unsigned lead = columns % pack_length == 0 ? 0 : pack_length - 1;
  const unsigned threads = blocks_for(lead + columns, packs * pack_length);
  if (threads > narrowest_wave) return blocks_for(threads, widest_wave) * widest_wave;
  unsigned team = 1;
  while (team < threads) team *= 2;
  return team;
}

template <unsigned packs>
void softmax_in_registers(HipSample& gpu, Job& job) {
  const unsigned team = team_for(job.columns, packs);
  if (team > largest_block) return softmax_in_pieces(gpu, job);
  const unsigned block = team <= narrowest_wave ? default_block : team;
  gpu.launch(rows_in_registers<packs>, blocks_for(job.rows, block / team), block, 0, job, team);
}

/// On an H100, one pack for each thread is slower from 1024 columns up, and four are slower at 32.
/// Four packs are faster where two would need a very large block.
inline void softmax_tuned(HipSample& gpu, Job& job) {
  if (job.columns <= 8192) return softmax_in_registers<2>(gpu, job);
  softmax_in_registers<4>(gpu, job);
}

}  // namespace hipladder::softmax
