// Rung 1: a launch for each step of the formula, and in each a block for each row.
#pragma once

#include <cstddef>

#include "kernels/grid.hpp"
#include "kernels/softmax/all_reduce.hpp"
#include "kernels/softmax/job.hpp"

namespace hipladder::softmax {

/// The elements of the flat array from index `begin` to `end - 1`.
struct Span {
  unsigned begin, end;
};

__device__ inline Span span_of(const Job& job, unsigned row) {
  return {row * job.columns, (row + 1) * job.columns};
}

__device__ inline float row_max(const Job& job, Span row) {
  float max = Max::identity;
  for (unsigned i = row.begin + threadIdx.x; i < row.end; i += default_block) {
    max = fmaxf(max, __half2float(job.input[i]));
  }
  return reduce_block<Max>(max);
}

__device__ inline float row_sum(const Job& job, Span row, float max) {
  float sum = 0;
  for (unsigned i = row.begin + threadIdx.x; i < row.end; i += default_block) {
    sum += expf(__half2float(job.input[i]) - max);
  }
  return reduce_block<Sum>(sum);
}

__device__ inline void write_row(const Job& job, Span row, float max, float sum) {
  const float scale = 1 / sum;  // A division costs many times what a multiplication does.
  for (unsigned i = row.begin + threadIdx.x; i < row.end; i += default_block) {
    job.output[i] = __float2half(expf(__half2float(job.input[i]) - max) * scale);
  }
}

static __global__ void find_maxima(Job job, float* maxima) {
  const float max = row_max(job, span_of(job, blockIdx.x));
  if (threadIdx.x == 0) maxima[blockIdx.x] = max;
}

static __global__ void find_sums(Job job, const float* maxima, float* sums) {
  const float sum = row_sum(job, span_of(job, blockIdx.x), maxima[blockIdx.x]);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

static __global__ void write_rows(Job job, const float* maxima, const float* sums) {
  write_row(job, span_of(job, blockIdx.x), maxima[blockIdx.x], sums[blockIdx.x]);
}

inline std::size_t three_pass_scratch(const Job& job) { return 2 * sizeof(float) * job.rows; }

inline void softmax_in_three_launches(HipSample& gpu, Job& job) {
  auto* const maxima = gpu.scratch<float>();
  float* const sums = maxima + job.rows;
  gpu.launch(find_maxima, job.rows, default_block, 0, job, maxima);
  gpu.launch(find_sums, job.rows, default_block, 0, job, maxima, sums);
  gpu.launch(write_rows, job.rows, default_block, 0, job, maxima, sums);
}

}  // namespace hipladder::softmax
