// HIP's keywords. In plain C++, which has no kernels, they mean nothing.
#pragma once

// Without this include guard of AMD's, rocThrust drops its own names for the keywords.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#ifdef __HIP__
#include <__clang_hip_runtime_wrapper.h>  // The keywords, the mathematics, malloc and new.

#define HIPLADDER_BOUNDS_OF(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define __launch_bounds__(...) HIPLADDER_BOUNDS_OF(__VA_ARGS__, )
/// What it does counts as its caller's line, to a debugger and to the checker.
#define HIPLADDER_DEVICE __attribute__((device, nodebug)) inline
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define HIPLADDER_ANYWHERE __host__ __device__ inline
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIP_KERNEL_NAME(...) __VA_ARGS__
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type and a declared name take none.
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
