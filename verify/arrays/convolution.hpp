#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

enum class FilterKind { gaussian, box, random };

/// A separable filter. Each of its two halves has 2 * radius + 1 weights, which add up to 1.
struct Filter {
  std::vector<float> across;
  std::vector<float> down;

  /// The whole square, by rows.
  [[nodiscard]] std::vector<float> weights() const;
};

/// A random filter has no symmetry, so it shows up a kernel that mirrors or transposes it.
Filter make_filter(FilterKind kind, unsigned radius, std::uint64_t seed);

/// Filters each plane of values from 0 to 1. The first weight meets the neighbour above and to the
/// left, and a pixel outside the plane is the nearest one inside.
Expected<float> convolved(const std::vector<float>& planes, std::size_t width, std::size_t height,
                          const Filter& filter);

}  // namespace hipladder::verify
