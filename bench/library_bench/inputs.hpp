// Each key is a function of its place alone. So threads can make an input, and a shorter input of
// the same kind is a prefix of a longer one.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/parallel.hpp"

namespace hipladder::bench::inputs {

/// SplitMix64.
inline std::uint64_t random_u64(std::size_t place) {
  std::uint64_t bits = (place + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

inline std::uint32_t random_u32(std::size_t place) { return random_u64(place) >> 32; }

/// By Box and Muller's method.
inline float normal(std::size_t place) {
  const std::uint64_t bits = random_u64(place);
  const double radius = std::sqrt(-2 * std::log(static_cast<double>((bits >> 32) + 1) * 0x1p-32));
  return static_cast<float>(radius * std::cos(static_cast<std::uint32_t>(bits) * 0x1p-31 * M_PI));
}

inline float rising(std::size_t place) { return static_cast<float>(place); }

inline std::uint32_t sorted(std::size_t place) { return place; }

inline std::uint32_t equal(std::size_t /*place*/) { return random_u32(0); }

/// Sixteen values, far apart.
inline std::uint32_t few(std::size_t place) { return random_u32(random_u64(place) % 16); }

/// Within a range of 2^20, but for one key in a thousand, which may be anything.
inline std::uint32_t crowded(std::size_t place) {
  const bool is_outlier = random_u64(place) % 1000 == 0;
  return is_outlier ? random_u32(place) : 1'000'000'000 + (random_u32(place) >> 12);
}

/// About 100 copies of each value, far apart. Each doubling of the length brings values of its
/// own, so that this holds for every prefix.
inline std::uint32_t repeated(std::size_t place) {
  const std::size_t half = std::size_t{1} << (63 - __builtin_clzll(place | 1));
  return random_u32((half + random_u64(place) % half) / 100);
}

template <typename Key>
std::vector<Key> tabulate(Key (*key_at)(std::size_t), std::size_t count) {
  std::vector<Key> keys(count);
  in_parallel(count, [&](std::size_t first, std::size_t end) {
    for (std::size_t place = first; place < end; ++place) keys[place] = key_at(place);
    return Failure{};
  });
  return keys;
}

}  // namespace hipladder::bench::inputs
