// Everything in the library that differs from one platform to the next.
#pragma once

#if defined(__NVCC__) && defined(__CUDACC__) && !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error "hipladder needs nvcc --expt-relaxed-constexpr -I<prefix>/include/hipladder/nvidia"
#else
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#endif

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(__HIP__) && !defined(__HIP_CPU_RT__)  // HIP-CPU defines both.
#define HIPLADDER_AMD_GPU
#endif

#if defined(__CUDACC__)  // In the host's pass too, which registers the header's device variables.
#include <cooperative_groups.h>
#endif
#if defined(__HIP_CPU_RT__)
struct hip_bfloat16;  // HIP-CPU has none.
// It has g++ clone every function for each vector width, and warn of each that takes a struct.
#undef __global__
#undef __device__
#define __global__
#define __device__
#else
#include <hip/hip_bfloat16.h>
#endif
#if defined(HIPLADDER_AMD_GPU) || defined(HIPLADDER_CPU_RUNTIME)
struct __hip_bfloat16;  // ROCm's second bfloat16, whose header older releases lack.
#endif

// An array stays in registers only if every loop over it is unrolled. A CPU gains nothing by that,
// and compiles several times faster without. g++ would still unroll a tile's loops, unless told.
#if defined(__CUDACC__) || (defined(HIPLADDER_AMD_GPU) && !defined(HIPLADDER_CPU_RUNTIME))
#define HIPLADDER_UNROLL _Pragma("unroll")
#define HIPLADDER_NO_UNROLL _Pragma("unroll 1")
#define HIPLADDER_TILE_LOOP HIPLADDER_UNROLL
#else
#define HIPLADDER_UNROLL
#define HIPLADDER_NO_UNROLL
#define HIPLADDER_TILE_LOOP _Pragma("GCC unroll 1")
#endif

// Unless forced, clang stops inlining into an AMD kernel of over 1100 basic blocks.
#if defined(HIPLADDER_AMD_GPU)
#define HIPLADDER_INLINE_CALLS __attribute__((flatten))
#else
#define HIPLADDER_INLINE_CALLS
#endif

// Clusters, early launch and large shared memory. HIPLADDER_PORTABLE turns them off, which leaves
// an NVIDIA GPU on the path that AMD's take.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && !defined(HIPLADDER_PORTABLE)
#define HIPLADDER_HOPPER_CODE
#endif

// These have fast doubles, and room for 2048 threads on a multiprocessor. Others may have 1024.
#if defined(__CUDA_ARCH__) && \
    (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
#define HIPLADDER_DATA_CENTRE_CODE
#endif

// Holds nvcc to few enough registers for so many blocks to a multiprocessor, or for two on a
// smaller GPU. To AMD's compiler the second number would mean something else.
#if defined(HIPLADDER_DATA_CENTRE_CODE)
#define HIPLADDER_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#elif defined(__CUDACC__)
#define HIPLADDER_BOUNDS(threads, blocks) __launch_bounds__(threads, 2)
#else
#define HIPLADDER_BOUNDS(threads, blocks) __launch_bounds__(threads)
#endif

namespace hipladder {

/// No GPU has narrower waves, so what stays within this many threads stays within a wave.
inline constexpr unsigned narrowest_wave = 32;

inline constexpr unsigned widest_wave = 64;

// Plain C++ may use the key order too, and ROCm's headers give it no wave operations.
#if defined(__HIP__) || !defined(__HIP_PLATFORM_AMD__)

/// Lanes in a wave. Device code only, and not a constant: one source serves 32 and 64.
__device__ inline unsigned wave_size() { return static_cast<unsigned>(warpSize); }

/// The same in a form that every compiler folds, which nvcc does not do with `warpSize`.
__device__ inline bool has_widest_waves() {
#if defined(__CUDACC__)
  return false;
#else
  return wave_size() == widest_wave;
#endif
}

/// Orders the shared-memory accesses of one wave. Call it from every thread of the block.
__device__ inline void wave_barrier() {
#if defined(__HIP_CPU_RT__)
  __syncthreads();
#elif defined(HIPLADDER_AMD_GPU)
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

/// `threadIdx.x`, for use within a loop over tiles. Compilers would work out the addresses of all
/// layouts ahead of the loop, and hold them in dozens of registers.
__device__ inline unsigned fresh_thread_index() {
  unsigned thread = threadIdx.x;
#if defined(__CUDA_ARCH__)
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(thread));
  __builtin_assume(thread < 1024);
#elif defined(HIPLADDER_AMD_GPU) && defined(__HIP_DEVICE_COMPILE__)
  asm volatile("" : "+v"(thread));
#endif
  return thread;
}

/// The same for AMD's scalar registers. All threads share `value`, though clang may not see that.
__device__ inline unsigned fresh_scalar(unsigned value) {
#if defined(HIPLADDER_AMD_GPU) && defined(__HIP_DEVICE_COMPILE__)
  asm volatile("" : "=s"(value) : "0"(__builtin_amdgcn_readfirstlane(value)));
#endif
  return value;
}

/// Keeps nvcc from taking `value` apart again, at a cost in registers or instructions.
__device__ inline unsigned opaque(unsigned value) {
#if defined(__CUDA_ARCH__)
  asm volatile("" : "+r"(value));
#endif
  return value;
}

/// `network::stage_count` in one instruction, for a count that is not zero.
__device__ inline unsigned bits_for(unsigned count) {
  return 31 - __clz(static_cast<int>(2 * count - 1));
}

/// The position of the highest set bit, from 1, or 0 if there is none.
__device__ inline unsigned bit_width(std::uint64_t bits) {
  return bits == 0 ? 0 : 64 - __clzll(static_cast<std::int64_t>(bits));
}

/// Among this thread's `narrowest_wave` neighbouring lanes, those whose `value` has the same low
/// Bits. Call it from every thread of a block of one dimension.
template <unsigned Bits>
__device__ __forceinline__ unsigned lanes_that_match(unsigned value) {
  std::uint64_t lanes = UINT64_MAX;
  HIPLADDER_UNROLL
  for (unsigned bit = 0; bit < Bits; ++bit) {
    const unsigned own = opaque(value & 1U << bit);
    const std::uint64_t votes = __ballot(own != 0);
    lanes &= own != 0 ? votes : ~votes;
  }
  return static_cast<unsigned>(has_widest_waves() ? lanes >> (threadIdx.x & narrowest_wave)
                                                  : lanes);
}

__device__ inline unsigned reverse_bits(unsigned bits) {
#if defined(__HIP_CPU_RT__)  // It has no __brev.
  unsigned reversed = 0;
  for (unsigned bit = 0; bit < 32; ++bit) reversed |= (bits >> bit & 1) << (31 - bit);
  return reversed;
#else
  return __brev(bits);
#endif
}

}  // namespace detail

#endif

namespace detail {

template <typename T>
inline constexpr bool is_bfloat16 = std::is_same_v<T, hip_bfloat16>;
#if defined(HIPLADDER_AMD_GPU) || defined(HIPLADDER_CPU_RUNTIME)
template <>
inline constexpr bool is_bfloat16<__hip_bfloat16> = true;
#endif

/// `a < b`, for values up to 2^62. As doubles they order the same way, and a data-centre GPU
/// compares those in one instruction, on a unit that a sort leaves idle.
__device__ inline bool small_less(std::uint64_t a, std::uint64_t b) {
#if defined(HIPLADDER_DATA_CENTRE_CODE)
  return __builtin_bit_cast(double, a) < __builtin_bit_cast(double, b);
#else
  return a < b;
#endif
}

/// `*address = value`, in stores as wide as T's alignment allows.
template <typename T>
__device__ inline void store_wide(T* address, const T& value) {
#if defined(__CUDACC__)
  // nvcc would split the store into words, to share code with a path that stores them one by one.
  if constexpr (alignof(T) == sizeof(uint4)) {
    struct Quads {
      uint4 quads[sizeof(T) / sizeof(uint4)];
    };
    const auto wide = __builtin_bit_cast(Quads, value);
    uint4* to = reinterpret_cast<uint4*>(address);
    HIPLADDER_UNROLL
    for (const uint4& quad : wide.quads) __stwb(to++, quad);
  } else {
    *address = value;
  }
#else
  *address = value;
#endif
}

#if !defined(__HIP_CPU_RT__)
/// Of the current device, or 0 if there is none; the launch that follows then reports that.
inline int device_attribute(hipDeviceAttribute_t attribute) {
  int device = 0;
  int value = 0;
  const bool known = hipGetDevice(&device) == hipSuccess &&
                     hipDeviceGetAttribute(&value, attribute, device) == hipSuccess;
  return known ? value : 0;
}
#endif

enum class GpuFamily { nvidia, cdna, rdna };

/// The family of the current device. A CPU device counts as the AMD family with its wave size.
inline GpuFamily gpu_family() {
#if defined(__CUDACC__)
  return GpuFamily::nvidia;
#elif defined(__HIP_CPU_RT__)
  return GpuFamily::cdna;
#else
  return device_attribute(hipDeviceAttributeWarpSize) == narrowest_wave ? GpuFamily::rdna
                                                                        : GpuFamily::cdna;
#endif
}

/// The shared memory that a block may use on any GPU without asking.
inline constexpr std::size_t portable_shared_bytes = std::size_t{48} << 10;

/// Whether every GPU that this is built for has Hopper's features, and they are not turned off.
#if defined(__CUDACC__)
inline constexpr int built_architectures[] = {__CUDA_ARCH_LIST__};  // Ascending.
#endif
#if defined(__CUDACC__) && !defined(HIPLADDER_PORTABLE)
inline constexpr bool uses_hopper = built_architectures[0] >= 900;
#else
inline constexpr bool uses_hopper = false;
#endif

/// The most shared memory that a block can have on every GPU that this is built for.
inline constexpr std::size_t platform_shared_bytes = std::size_t{uses_hopper ? 99 : 64} << 10;

/// Opens every kernel that `launch` starts. From Hopper on, such a kernel is set up while the one
/// before it still runs, and waits here for that one's writes.
__device__ inline void wait_for_earlier_launch() {
#if defined(HIPLADDER_HOPPER_CODE)
  cudaGridDependencySynchronize();
  // A small grid lets the next kernel's blocks start at once. With a larger grid, the next would
  // double up on the few idle multiprocessors: 1.3 times slower at 2^20 keys on an H100.
  if (gridDim.x <= 64) cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// Whether the blocks of a small grid can wait for each other quicker than a new launch starts.
inline constexpr bool has_grid_barrier = uses_hopper;

/// Up to this many blocks launch as one cluster, whose barrier is in hardware.
inline constexpr unsigned largest_cluster = 8;

/// Whether so many blocks, of a kernel with a grid barrier, are sure to be resident all at once.
inline bool grid_fits_device([[maybe_unused]] std::size_t blocks) {
#if defined(__CUDACC__)
  return blocks <= 2 * static_cast<std::size_t>(device_attribute(cudaDevAttrMultiProcessorCount));
#else
  return false;
#endif
}

/// Only for a kernel that was launched cooperatively.
__device__ inline void grid_barrier() {
#if defined(HIPLADDER_HOPPER_CODE)
  if (gridDim.x <= largest_cluster) {
    cooperative_groups::this_cluster().sync();
  } else {
    cooperative_groups::this_grid().sync();
  }
#endif
}

struct LaunchSize {
  std::size_t blocks;
  unsigned threads;
  std::size_t shared_bytes = 0;
  bool is_cooperative = false;  ///< It calls `grid_barrier`.
};

/// HIP-CPU aborts once a thread has made 255 streams.
#if defined(__HIP_CPU_RT__)
inline constexpr bool has_few_streams = true;
#else
inline constexpr bool has_few_streams = false;
#endif

/// A number that no input can foresee. It is fixed under the checker, so that a report repeats.
inline unsigned unforeseeable() {
#if defined(HIPLADDER_CHECK)
  return 0;
#else
  return static_cast<unsigned>(std::chrono::steady_clock::now().time_since_epoch().count());
#endif
}

/// Launches `kernel`, and returns that launch's own status: an error that the caller has left
/// unread is not reported. One that `follows_own` kernel may be set up early.
template <typename... Parameters>
hipError_t launch(void (*kernel)(Parameters...), LaunchSize size, [[maybe_unused]] bool follows_own,
                  hipStream_t stream, Parameters... arguments) {
  // AMD counts a grid in work-items, with 32 bits.
  if (size.blocks > 0xffffffffU / size.threads) return hipErrorInvalidValue;
  const dim3 grid(static_cast<unsigned>(size.blocks));
  const dim3 block(size.threads);

#if defined(__CUDACC__)
  if (size.shared_bytes + 1024 > portable_shared_bytes) {  // It counts static memory too.
    const hipError_t status = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(size.shared_bytes));
    if (status != hipSuccess) return status;
  }
  cudaLaunchAttribute attribute{};
  if (size.is_cooperative && grid.x <= largest_cluster) {
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim = {grid.x, 1, 1};
  } else if (size.is_cooperative) {
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
  } else if (follows_own && uses_hopper) {
    // Code for an older GPU does not wait, even where a newer GPU runs it.
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
  }
  const unsigned attributes = attribute.id == cudaLaunchAttributeIgnore ? 0 : 1;
  const cudaLaunchConfig_t config{grid, block, size.shared_bytes, stream, &attribute, attributes};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
#elif defined(HIPLADDER_AMD_GPU)
  void* addresses[] = {&arguments...};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses,
                         size.shared_bytes, stream);
#else
  // HIP-CPU runs the work of its null stream in any order, so the host keeps the order there.
  const hipError_t unread = hipPeekAtLastError();
  if (stream == nullptr) static_cast<void>(hipDeviceSynchronize());
  hipLaunchKernelGGL(kernel, grid, block, size.shared_bytes, stream, arguments...);
  if (stream == nullptr) static_cast<void>(hipDeviceSynchronize());
  return hipPeekAtLastError() == unread ? hipSuccess : hipPeekAtLastError();
#endif
}

}  // namespace detail
}  // namespace hipladder
