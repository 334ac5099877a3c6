// Rung 4: each load and store moves a pack of eight halves.
#pragma once

#include "kernels/softmax/3_online.hpp"
#include "kernels/softmax/pack.hpp"

namespace hipladder::softmax {

/// The elements that a block covers when each thread takes one pack.
inline constexpr unsigned block_step = default_block * pack_length;

__device__ inline Summary summarize_packs(const Job& job, Span span) {
  Summary own;
  const unsigned first = pack_start(span.begin) + threadIdx.x * pack_length;
  for (unsigned i = first; i < span.end; i += block_step) {
    const Floats numbers = unpack(load_pack(job, span, i), span, i);
    own.raise_max(reduce_pack<Max>(numbers));
    own.sum += reduce_pack<Sum>(exponentials(numbers, own.max));
  }
  return merge_across_block(own);
}

__device__ inline void write_packs(const Job& job, Span span, Summary row) {
  const float scale = 1 / row.sum;
  const unsigned first = pack_start(span.begin) + threadIdx.x * pack_length;
  for (unsigned i = first; i < span.end; i += block_step) {
    const Floats numbers = unpack(load_pack(job, span, i), span, i);
    store_pack(job, span, i, exponentials(numbers, row.max), scale);
  }
}

static __global__ void packed_rows(Job job) {
  const Span row = span_of(job, blockIdx.x);
  write_packs(job, row, summarize_packs(job, row));
}

}  // namespace hipladder::softmax
