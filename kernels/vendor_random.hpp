// The vendor's Philox, inside a kernel: cuRAND's on NVIDIA, and on AMD rocRAND's if it is
// installed. Both are in headers, so nothing is linked.
#pragma once

#include <cstdint>

#include "kernels/quad.hpp"

#if defined(__CUDACC__) && __has_include(<curand_kernel.h>)
#include <curand_kernel.h>
#define HIPLADDER_CURAND
#elif defined(HIPLADDER_ROCRAND)
#include <rocrand/rocrand_kernel.h>
#endif

namespace hipladder::vendor {

#if defined(HIPLADDER_CURAND)
inline constexpr const char* random_name = "the same kernel on cuRAND's Philox";

struct PathWords {
  __device__ PathWords(std::uint64_t seed, unsigned path) { curand_init(seed, path, 0, &state); }
  __device__ Quad<unsigned> next() {
    const uint4 words = curand4(&state);
    return {{words.x, words.y, words.z, words.w}};
  }

  curandStatePhilox4_32_10_t state;
};

#elif defined(HIPLADDER_ROCRAND)
inline constexpr const char* random_name = "the same kernel on rocRAND's Philox";

struct PathWords {
  __device__ PathWords(std::uint64_t seed, unsigned path) { rocrand_init(seed, path, 0, &state); }
  __device__ Quad<unsigned> next() {
    const uint4 words = rocrand4(&state);
    return {{words.x, words.y, words.z, words.w}};
  }

  rocrand_state_philox4x32_10 state;
};

#else
inline constexpr const char* random_name = "";

struct PathWords;
#endif

inline constexpr bool has_random = random_name[0] != '\0';

}  // namespace hipladder::vendor
