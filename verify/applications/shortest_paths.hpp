// Towns, and one-way roads between them.
#pragma once

#include <cstdint>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

struct Road {
  unsigned to;
  unsigned length;  ///< At least 1.
};

struct Town {
  float x = 0, y = 0;  ///< From 0 to 1.
  std::vector<Road> roads = {};
};

using RoadMap = std::vector<Town>;

/// Each town has roads to its five nearest, in a square whose side is 10,000 long.
RoadMap random_towns(std::size_t count, std::uint64_t seed);

/// From each town to each, by Bellman and Ford's method. `no_path` stands for infinity.
Expected<unsigned> all_distances(const RoadMap& towns, unsigned no_path);

/// Compares some rows of `found` with what Dijkstra's method gives.
std::optional<std::string> check_by_dijkstra(const RoadMap& towns, unsigned no_path,
                                             const std::vector<unsigned>& found);

}  // namespace hipladder::verify
