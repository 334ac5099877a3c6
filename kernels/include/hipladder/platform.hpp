// Everything in the library that differs from one platform to the next.
#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>

// An array stays in registers only if every loop over it is unrolled. A CPU gains nothing by that,
// and compiles several times faster without.
#if defined(__CUDACC__) || defined(__HIP__)
#define HIPLADDER_UNROLL _Pragma("unroll")
#else
#define HIPLADDER_UNROLL
#endif

namespace hipladder {

/// Lanes in a wave. Device code only, and not a constant: one source serves 32 and 64.
__device__ inline unsigned wave_size() { return static_cast<unsigned>(warpSize); }

/// No GPU has narrower waves, so what stays within this many threads stays within a wave.
inline constexpr unsigned narrowest_wave = 32;

/// Orders the shared-memory accesses of one wave. Call it from every thread of the block.
__device__ inline void wave_barrier() {
#if defined(__HIP_CPU_RT__)
  __syncthreads();
#elif defined(__HIP__)
  // The lanes run in step, so only the compiler has to be held back.
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
  __syncwarp();
#endif
}

/// The `value` of lane `lane ^ mask`, for any trivially copyable type. Call it from every thread
/// of the block.
template <typename T>
__device__ inline T shuffle_xor(T value, unsigned mask) {
  int words[(sizeof(T) + sizeof(int) - 1) / sizeof(int)] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  HIPLADDER_UNROLL
  for (int& word : words) word = __shfl_xor(word, static_cast<int>(mask));
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}

namespace detail {

enum class GpuFamily { nvidia, cdna, rdna };

/// The family of the current device. A CPU device counts as the AMD family with its wave size.
inline GpuFamily gpu_family() {
#if defined(__CUDACC__)
  return GpuFamily::nvidia;
#elif defined(__HIP_CPU_RT__)
  return GpuFamily::cdna;
#else
  int device = 0;
  int lanes = 0;
  const bool known =
      hipGetDevice(&device) == hipSuccess &&
      hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) == hipSuccess;
  return known && lanes == narrowest_wave ? GpuFamily::rdna : GpuFamily::cdna;
#endif
}

/// The shared memory that a block may use on any GPU without asking.
inline constexpr std::size_t portable_shared_bytes = std::size_t{48} << 10;

/// The most shared memory that a block can have on any of this platform's devices.
#if defined(__CUDACC__)
inline constexpr std::size_t platform_shared_bytes = std::size_t{227} << 10;
#else
inline constexpr std::size_t platform_shared_bytes = std::size_t{64} << 10;
#endif

/// The most shared memory that a block can have on the current device.
inline std::size_t shared_bytes_limit() {
#if defined(__CUDACC__)
  int device = 0;
  int bytes = 0;
  const bool known = cudaGetDevice(&device) == cudaSuccess &&
                     cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                            device) == cudaSuccess;
  return known ? static_cast<std::size_t>(bytes) : portable_shared_bytes;
#else
  return platform_shared_bytes;
#endif
}

/// Opens every kernel that `launch` starts. From Hopper on, such a kernel is set up while the one
/// before it still runs, and waits here for that one's writes.
__device__ inline void wait_for_earlier_launch() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  // A small grid lets the next one take its seats at once. With a larger grid, the next would
  // double up on the few idle multiprocessors: 1.3 times slower at 2^20 keys on an H100.
  if (gridDim.x <= 64) cudaTriggerProgrammaticLaunchCompletion();
#endif
}

struct LaunchSize {
  std::size_t blocks;
  unsigned threads;
  std::size_t shared_bytes;
};

/// Launches `kernel`, and returns that launch's own status: an error that the caller has left
/// unread is neither reported nor cleared.
template <typename... Parameters>
hipError_t launch(void (*kernel)(Parameters...), LaunchSize size, hipStream_t stream,
                  Parameters... arguments) {
  // AMD counts a grid in work-items, with 32 bits.
  if (size.blocks > 0xffffffffU / size.threads) return hipErrorInvalidValue;
  const dim3 grid(static_cast<unsigned>(size.blocks));
  const dim3 block(size.threads);

#if defined(__CUDACC__)
  if (size.shared_bytes > portable_shared_bytes) {
    const hipError_t status = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(size.shared_bytes));
    if (status != hipSuccess) return status;
  }
  // Code for an older GPU does not wait, even where a newer GPU runs it. The list is ascending.
  constexpr int architectures[] = {__CUDA_ARCH_LIST__};
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const unsigned attributes = architectures[0] >= 900 ? 1 : 0;
  const cudaLaunchConfig_t config{grid, block, size.shared_bytes, stream, &overlap, attributes};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
#elif defined(__HIP__)
  void* addresses[] = {&arguments...};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses,
                         size.shared_bytes, stream);
#else
  const hipError_t unread = hipPeekAtLastError();
  hipLaunchKernelGGL(kernel, grid, block, size.shared_bytes, stream, arguments...);
  return hipPeekAtLastError() == unread ? hipSuccess : hipPeekAtLastError();
#endif
}

}  // namespace detail
}  // namespace hipladder
