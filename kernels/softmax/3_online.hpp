// Rung 3: one pass finds both the maximum and the sum, by rescaling the sum as the maximum grows.
#pragma once

#include "kernels/softmax/2_fused.hpp"

namespace hipladder::softmax {

/// What softmax needs to know of some numbers: their maximum, and the sum of exp(number - max).
struct Summary {
  float max = Max::identity;
  float sum = 0;

  __device__ void raise_max(float at_least) {
    const float new_max = fmaxf(max, at_least);
    sum *= expf(max - new_max);
    max = new_max;
  }
};

/// The summary of all the threads' numbers.
__device__ inline Summary merge_across_block(Summary own) {
  own.raise_max(reduce_block<Max>(own.max));
  return {own.max, reduce_block<Sum>(own.sum)};
}

static __global__ void online_rows(Job job) {
  const Span row = span_of(job, blockIdx.x);
  Summary own;
  for (unsigned i = row.begin + threadIdx.x; i < row.end; i += default_block) {
    const float number = __half2float(job.input[i]);
    own.raise_max(number);
    own.sum += expf(number - own.max);
  }
  const Summary all = merge_across_block(own);
  write_row(job, row, all.max, all.sum);
}

}  // namespace hipladder::softmax
