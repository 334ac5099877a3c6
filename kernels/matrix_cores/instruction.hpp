// Each family's instruction for `sums += a * b` on matrices of 16 x 16, and which lane holds which
// element. The rungs take one of these structs as their `Core`, and know nothing else of the GPU.
#pragma once

#include <hipladder/platform.hpp>

#include <algorithm>
#include <limits>
#include <string>

#include "common/device_info.hpp"
#include "kernels/matrix_cores/families.hpp"
#include "kernels/matrix_cores/job.hpp"
#include "kernels/quad.hpp"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#include "kernels/matrix_cores/mma_sync.hpp"
#endif

namespace hipladder::matrix_cores {

inline constexpr unsigned side = 16;

// A chunk is 16 bytes, or eight halves, that move in one instruction.
#if defined(HIPLADDER_AMD_GPU)  // Clang 15 would move a struct in several pieces.
using Chunk = unsigned __attribute__((ext_vector_type(4)));
#else
using Chunk = Quad<unsigned>;
#endif

/// One lane's elements of a or of b, and its elements of the accumulator.
template <typename Core>
struct Fragment {
  __half at[Core::inputs];
};
template <typename Core>
struct Accumulator {
  float at[Core::sums];
};

/// CDNA's v_mfma_f32_16x16x16f16.
struct Mfma {
  static constexpr unsigned lanes = 64;
  static constexpr unsigned inputs = 4;      ///< A lane's halves of a, and of b.
  static constexpr unsigned contiguous = 4;  ///< How many of the inputs are neighbours in a row.
  static constexpr unsigned sums = 4;

  __device__ static Place of_input(unsigned lane, unsigned i) {
    return {lane % 16, lane / 16 * 4 + i};
  }
  __device__ static Place of_sum(unsigned lane, unsigned i) {
    return {lane / 16 * 4 + i, lane % 16};
  }
  template <typename Halves, typename Floats>
  __device__ static Floats instruction(Halves a, Halves b, Floats c) {
    return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0);
  }
};

/// RDNA 3's v_wmma_f32_16x16x16_f16. Lanes 16 to 31 must repeat the inputs of lanes 0 to 15.
struct Wmma3 {
  static constexpr unsigned lanes = 32;
  static constexpr unsigned inputs = 16;
  static constexpr unsigned contiguous = 16;
  static constexpr unsigned sums = 8;

  __device__ static Place of_input(unsigned lane, unsigned i) { return {lane % 16, i}; }
  __device__ static Place of_sum(unsigned lane, unsigned i) {
    return {2 * i + lane / 16, lane % 16};
  }
  template <typename Halves, typename Floats>
  __device__ static Floats instruction(Halves a, Halves b, Floats c) {
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c);
  }
};

/// RDNA 4's instruction of the same name, in which no lane repeats another's inputs. AMD's layout
/// permutes k differently, but the product is the same if a and b use the same permutation.
struct Wmma4 {
  static constexpr unsigned lanes = 32;
  static constexpr unsigned inputs = 8;
  static constexpr unsigned contiguous = 8;
  static constexpr unsigned sums = 8;

  __device__ static Place of_input(unsigned lane, unsigned i) {
    return {lane % 16, lane / 16 * 8 + i};
  }
  __device__ static Place of_sum(unsigned lane, unsigned i) {
    return {lane / 16 * 8 + i, lane % 16};
  }
  template <typename Halves, typename Floats>
  __device__ static Floats instruction(Halves a, Halves b, Floats c) {
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c);
  }
};

/// A kernel is compiled for every GPU of the build, even those on which it is never launched.
struct NoCore : Wmma4 {
  template <typename Halves, typename Floats>
  __device__ static Floats instruction(Halves /*a*/, Halves /*b*/, Floats /*c*/) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();  // So that no check can pass.
    return Floats{nan, nan, nan, nan, nan, nan, nan, nan};
  }
};

template <Family>
struct CoreOf : NoCore {};
template <>
struct CoreOf<Family::mfma> : Mfma {};
template <>
struct CoreOf<Family::wmma3> : Wmma3 {};
template <>
struct CoreOf<Family::wmma4> : Wmma4 {};

// The host finds a kernel by its name, so the type in that name must be the same for every GPU.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
struct NativeCore : MmaSync {};
#elif defined(HIPLADDER_AMD_GPU) && defined(__amdgcn_processor__)
struct NativeCore : CoreOf<family_of(__amdgcn_processor__)> {};
#else
struct NativeCore : NoCore {};
#endif

/// Whether the core also has instructions that load tiles: NVIDIA's ldmatrix and cp.async.
template <typename Core, typename = void>
inline constexpr bool has_tile_loads = false;
template <typename Core>
inline constexpr bool has_tile_loads<Core, decltype(Core::end_copies())> = true;

// Four waves share a tile. A Radeon has eight, since RDNA 3's fragments leave room for fewer sums.
#if defined(__CUDACC__)
inline constexpr unsigned block_threads = 128;
#else
inline constexpr unsigned block_threads = 256;
#endif

/// Every lane of the wave must make this call together.
template <typename Core>
__device__ void multiply_add(const Fragment<Core>& a, const Fragment<Core>& b,
                             Accumulator<Core>& sums) {
#if defined(HIPLADDER_AMD_GPU)  // Its builtins take the compiler's own vector types.
  using Halves = _Float16 __attribute__((ext_vector_type(Core::inputs)));
  using Floats = float __attribute__((ext_vector_type(Core::sums)));
  const Floats result =
      Core::instruction(__builtin_bit_cast(Halves, a), __builtin_bit_cast(Halves, b),
                        __builtin_bit_cast(Floats, sums));
  sums = __builtin_bit_cast(Accumulator<Core>, result);
#else
  sums = Core::instruction(a, b, sums);
#endif
}

/// Whether `NativeCore` has an instruction on this device.
inline bool has_core(const DeviceInfo& device) {
  const std::string& name = device.architecture;
#if defined(__CUDACC__)
  if (device.platform == "nvidia") {  // It runs the newest code of the build that it can.
    const int own = 10 * std::stoi(name.substr(name.find('_') + 1));
    const auto& built = detail::built_architectures;
    return std::any_of(std::begin(built), std::end(built),
                       [&](int code) { return 800 <= code && code <= own; });
  }
#endif
  return device.platform == "cpu" || family_of(name) != Family::none;
}

}  // namespace hipladder::matrix_cores
