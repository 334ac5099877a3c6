#pragma once

#include "common/hip/hip_sample.hpp"

namespace hipladder::floyd_warshall {

/// Stands for infinity. Twice this still fits, so a sum needs no test.
inline constexpr unsigned no_path = 1U << 30;

/// The matrix is padded to a multiple of this, with nodes that have no edges.
inline constexpr unsigned largest_tile = 64;

/// distances[i * nodes + j] starts as the length of the edge from i to j, and ends as the length
/// of the shortest path.
struct Job {
  unsigned nodes;
  unsigned* distances;
};

}  // namespace hipladder::floyd_warshall
