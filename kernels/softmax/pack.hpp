// Wide loads and stores of halves, for rows that start and end anywhere.
#pragma once

#include <hipladder/platform.hpp>

#include <cmath>

#include "kernels/quad.hpp"
#include "kernels/softmax/1_three_pass.hpp"

namespace hipladder::softmax {

struct alignas(16) Pack {
  __half at[pack_length];
};

struct Floats {
  float at[pack_length];
};

/// The index at which the pack that holds element `i` starts.
__device__ inline unsigned pack_start(unsigned i) { return i - i % pack_length; }

__device__ inline bool holds(Span span, unsigned i) { return span.begin <= i && i < span.end; }

__device__ inline bool holds_pack(Span span, unsigned first) {
  return span.begin <= first && first + pack_length <= span.end;
}

/// Past the span, it loads the last pack again, since a branch would serialise the loads.
__device__ inline Pack load_pack(const Job& job, Span span, unsigned first) {
  const unsigned from = first < span.end ? first : pack_start(span.end - 1);
  return *reinterpret_cast<const Pack*>(job.input + from);
}

/// The pack that starts at index `first`, with -infinity for each element outside `span`.
__device__ inline Floats unpack(Pack pack, Span span, unsigned first) {
  Floats numbers;
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < pack_length; ++i) numbers.at[i] = __half2float(pack.at[i]);
  if (holds_pack(span, first)) return numbers;
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < pack_length; ++i) {
    if (!holds(span, first + i)) numbers.at[i] = -INFINITY;
  }
  return numbers;
}

/// Stores `numbers` times `scale`, but only inside `span`: the rest is another thread's to write.
__device__ inline void store_pack(const Job& job, Span span, unsigned first, const Floats& numbers,
                                  float scale) {
  Pack pack;
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < pack_length; ++i) pack.at[i] = __float2half(numbers.at[i] * scale);
  if (holds_pack(span, first)) {
    // Stored as words, because clang 15 would split a store of eight halves into several.
    Quad<unsigned> words;
    __builtin_memcpy(&words, &pack, sizeof pack);
    return store_quad(reinterpret_cast<unsigned*>(job.output + first), words);
  }
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < pack_length; ++i) {
    if (holds(span, first + i)) job.output[first + i] = pack.at[i];
  }
}

template <typename Operation>
__device__ float reduce_pack(const Floats& numbers) {
  float value = numbers.at[0];
  HIPLADDER_UNROLL
  for (unsigned i = 1; i < pack_length; ++i) value = Operation::combine(value, numbers.at[i]);
  return value;
}

/// exp(number - max) of each.
__device__ inline Floats exponentials(Floats numbers, float max) {
  HIPLADDER_UNROLL
  for (float& number : numbers.at) number = expf(number - max);
  return numbers;
}

}  // namespace hipladder::softmax
