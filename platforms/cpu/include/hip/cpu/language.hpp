// HIP's built-in variables, and the parts of the C library that a kernel may use.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "kernels.hpp"
#include "meetings.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): names take none.
#define HIPLADDER_BUILT_IN(name, x_value, y_value, z_value)                         \
  struct __hip_builtin_##name##_t {                                                 \
    __declspec(property(get = get_x)) unsigned x;                                   \
    __declspec(property(get = get_y)) unsigned y;                                   \
    __declspec(property(get = get_z)) unsigned z;                                   \
    static HIPLADDER_DEVICE unsigned get_x() { return x_value; }                    \
    static HIPLADDER_DEVICE unsigned get_y() { return y_value; }                    \
    static HIPLADDER_DEVICE unsigned get_z() { return z_value; }                    \
    HIPLADDER_DEVICE operator uint3() const { return {x_value, y_value, z_value}; } \
    HIPLADDER_DEVICE operator dim3() const { return {x_value, y_value, z_value}; }  \
  };                                                                                \
  extern const __device__ __attribute__((weak)) __hip_builtin_##name##_t name
#define HIPLADDER_FROM_BUILTINS(name, builtin) \
  HIPLADDER_BUILT_IN(name, builtin##_x(), builtin##_y(), builtin##_z())
#ifdef HIPLADDER_CODE_OBJECT_4  // It has no hidden arguments for the sizes.
#define HIPLADDER_BLOCKS(index, axis) \
  ((__builtin_amdgcn_grid_size_##axis() - 1) / __builtin_amdgcn_workgroup_size_##axis() + 1)
#else
#define HIPLADDER_BLOCKS(index, axis) ((const unsigned*)__builtin_amdgcn_implicitarg_ptr())[index]
#endif
// NOLINTEND(bugprone-macro-parentheses)
HIPLADDER_FROM_BUILTINS(threadIdx, __builtin_amdgcn_workitem_id);
HIPLADDER_FROM_BUILTINS(blockIdx, __builtin_amdgcn_workgroup_id);
HIPLADDER_FROM_BUILTINS(blockDim, __builtin_amdgcn_workgroup_size);
HIPLADDER_BUILT_IN(gridDim, HIPLADDER_BLOCKS(0, x), HIPLADDER_BLOCKS(1, y), HIPLADDER_BLOCKS(2, z));
#undef HIPLADDER_BUILT_IN
#undef HIPLADDER_FROM_BUILTINS
#undef HIPLADDER_BLOCKS

#if !defined(__HIP_DEVICE_COMPILE__) && !defined(__AMDGCN_WAVEFRONT_SIZE)
static constexpr int warpSize = 64;
#elif defined(__HIP_DEVICE_COMPILE__) && defined(HIPLADDER_RUN_TIME_WARP_SIZE)
extern "C" const __device__
    __attribute__((weak)) int warpSize;  // As from ROCm 7 on. The passes give it its value.
#else
static constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE;
#endif

HIPLADDER_DEVICE unsigned __lane_id() { return hipladder::cpu::own_lane(); }

extern "C" {
__device__ int printf(const char* format, ...);
[[noreturn]] __device__ void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) noexcept;
}
static HIPLADDER_DEVICE void abort() { __builtin_trap(); }
static HIPLADDER_DEVICE void __trap() { __builtin_trap(); }
static HIPLADDER_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static HIPLADDER_DEVICE void* memset(void* to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}

// The clocks count the host's nanoseconds.
static HIPLADDER_DEVICE long long clock() { return __hipladder_nanoseconds(); }
HIPLADDER_DEVICE long long clock64() { return __hipladder_nanoseconds(); }
HIPLADDER_DEVICE long long wall_clock64() { return __hipladder_nanoseconds(); }
HIPLADDER_DEVICE void __nanosleep(unsigned /*nanoseconds*/) { __builtin_amdgcn_s_sleep(1); }

namespace std {
// NOLINTNEXTLINE(bugprone-std-namespace-modification): kernels call them with std:: too.
using ::abort, ::clock, ::memcpy, ::memset, ::printf;
}  // namespace std

// The names that the built-in variables had in early HIP.
#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
