// Where the calling worker is in its launch.
#pragma once

#include <hip/hip_runtime_api.h>

#include <hip/cpu/abi.hpp>

// A debugger finds these by the names that a kernel uses. Unlike `thread_local`, `__thread`
// promises that there is no constructor.
extern "C" {
extern __thread uint3 blockIdx;
extern __thread uint3 blockDim;
extern __thread uint3 gridDim;
extern __thread int warpSize;
extern __thread hipladder::cpu::BlockState* hipladder_block;  ///< Null outside a kernel.

// A kernel sets these itself, if it is being debugged or calls a function that was not inlined.
extern __thread uint3 threadIdx;
extern __thread unsigned hipladder_rank;
}

namespace hipladder::cpu {

/// The thread or block of that rank, with x varying fastest.
inline uint3 index_at(Size rank, uint3 size) {
  if (rank < size.x) return {static_cast<unsigned>(rank), 0, 0};
  const Size row = rank / size.x;
  return {static_cast<unsigned>(rank % size.x), static_cast<unsigned>(row % size.y),
          static_cast<unsigned>(row / size.y)};
}

}  // namespace hipladder::cpu
