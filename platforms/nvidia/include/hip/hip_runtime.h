// HIP's kernel language, spelled in CUDA. HIP's own headers for NVIDIA do not compile with
// current CUDA releases unless they are just as new.
#pragma once

#include <hip/hip_runtime_api.h>

#if defined(__CUDACC__)

#include <cuda_fp16.h>  // It declares overloads of __shfl, so it cannot follow the macros below.

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)

// HIP's wave operations involve the whole wave, where CUDA's take a mask of lanes.
#define __shfl(...) __shfl_sync(0xffffffffU, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xffffffffU, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xffffffffU, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xffffffffU, __VA_ARGS__)
#define __ballot(predicate) static_cast<unsigned long long>(__ballot_sync(0xffffffffU, predicate))

#endif
