// HIP's qualifiers and built-in variables.
#pragma once

#include "../hip_runtime_api.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// A block stays on one OS thread, which runs no other block meanwhile.
#define __shared__ thread_local

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none.
#define HIP_DYNAMIC_SHARED(type, name) \
  type* const name = static_cast<type*>(::hipladder::cpu::dynamic_shared_memory);
// NOLINTEND(bugprone-macro-parentheses)

// Unlike `thread_local`, `__thread` promises that there is no constructor, so a read is one load.
extern __thread uint3 threadIdx;
extern __thread uint3 blockIdx;
extern __thread uint3 blockDim;
extern __thread uint3 gridDim;
extern __thread int warpSize;

namespace hipladder::cpu {

class Block;

/// Kernels pass this to the scheduler, whose position-independent code is slow to look it up.
extern __thread Block* current_block;
extern __thread void* dynamic_shared_memory;

/// The thread or block after `index`, with x varying fastest.
inline uint3 next_index(uint3 index, uint3 size) {
  if (index.x + 1 < size.x) return {index.x + 1, index.y, index.z};
  if (index.y + 1 < size.y) return {0, index.y + 1, index.z};
  return {0, 0, index.z + 1};
}

/// The running thread's position in its block, with x varying fastest.
inline unsigned thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

}  // namespace hipladder::cpu

inline unsigned __lane_id() {
  return hipladder::cpu::thread_rank() & static_cast<unsigned>(warpSize - 1);
}
