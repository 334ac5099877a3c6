// Philox4x32-10, of Salmon, Moraes, Dror and Shaw: "Parallel random numbers: as easy as 1, 2, 3".
#pragma once

#include <cstdint>

#include "kernels/quad.hpp"

namespace hipladder::monte_carlo {

__device__ inline unsigned high_half(std::uint64_t bits) {
  return static_cast<unsigned>(bits >> 32);
}
__device__ inline unsigned low_half(std::uint64_t bits) { return static_cast<unsigned>(bits); }

/// Scrambles a counter of four words into four random words. It has no state.
__device__ inline Quad<unsigned> philox(Quad<unsigned> words, std::uint64_t seed) {
  unsigned key[2] = {low_half(seed), high_half(seed)};
  HIPLADDER_UNROLL
  for (int round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xD2511F53} * words.at[0];
    const std::uint64_t second = std::uint64_t{0xCD9E8D57} * words.at[2];
    words = {{high_half(second) ^ words.at[1] ^ key[0], low_half(second),
              high_half(first) ^ words.at[3] ^ key[1], low_half(first)}};
    key[0] += 0x9E3779B9;
    key[1] += 0xBB67AE85;
  }
  return words;
}

/// One path's random words. The counter is laid out as in rocRAND and cuRAND.
struct PathWords {
  __device__ PathWords(std::uint64_t job_seed, unsigned own_path)
      : seed(job_seed), path(own_path) {}
  __device__ Quad<unsigned> next() { return philox({{draw++, 0, path, 0}}, seed); }

  std::uint64_t seed;
  unsigned path;
  unsigned draw = 0;
};

static __global__ void scramble_one(Quad<unsigned> counter, std::uint64_t seed, unsigned* words) {
  store_quad(words, philox(counter, seed));
}

}  // namespace hipladder::monte_carlo
