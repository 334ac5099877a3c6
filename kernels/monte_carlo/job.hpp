#pragma once

#include <cstdint>

#include "common/hip/hip_sample.hpp"

namespace hipladder::monte_carlo {

/// Sums over the paths, as whole numbers of `unit`s. Unlike floats, those add up to the same in
/// any order.
enum Sum { path_count, arithmetic, arithmetic_squared, geometric, geometric_squared, sum_count };
using Total = unsigned long long;
inline constexpr float unit = 0x1p-20F;

/// From one date to the next, the price's logarithm moves by drift + spread * (a normal number).
struct Job {
  unsigned paths;
  unsigned dates;
  std::uint64_t seed;
  float spot;
  float strike;
  float drift;
  float spread;
  unsigned blocks;  ///< For the rungs whose threads loop.
  Total* totals;    ///< One for each Sum.
};

}  // namespace hipladder::monte_carlo
