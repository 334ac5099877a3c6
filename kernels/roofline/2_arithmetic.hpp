// Probe 2: multiply-adds on registers. It loads nothing, so only the arithmetic units limit it.
#pragma once

#include <cmath>

#include "kernels/grid.hpp"
#include "kernels/roofline/job.hpp"

namespace hipladder::roofline {

static __global__ void grow_chains(float* sums, unsigned rounds, float rate) {
  float values[chains];
  HIPLADDER_UNROLL
  for (unsigned c = 0; c < chains; ++c) values[c] = static_cast<float>(threadIdx.x * chains + c);

  for (unsigned round = 0; round < rounds; ++round) {
    HIPLADDER_UNROLL
    for (unsigned step = 0; step < steps_per_round; ++step) {
      HIPLADDER_UNROLL
      for (float& value : values) value = fmaf(value, rate, value);
    }
  }

  // The compiler would delete a chain whose result was never used.
  float sum = 0;
  HIPLADDER_UNROLL
  for (const float value : values) sum += value;
  sums[global_index()] = sum;
}

inline void measure_arithmetic(HipSample& gpu, Job& job) {
  const unsigned blocks = gpu.compute_units() * chain_blocks_per_unit;
  gpu.launch(grow_chains, blocks, chain_block, 0, job.output, job.rounds, growth);
}

}  // namespace hipladder::roofline
