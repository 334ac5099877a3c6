#include "verify/applications/shortest_paths.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>
#include <utility>

#include "verify/arrays/inputs.hpp"
#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

/// A town is looked at again whenever its distance has fallen.
void bellman_ford(const RoadMap& towns, std::size_t source, unsigned* distances) {
  std::queue<std::size_t> changed({source});
  std::vector<bool> is_queued(towns.size());
  distances[source] = 0;
  for (; !changed.empty(); changed.pop()) {
    const std::size_t town = changed.front();
    is_queued[town] = false;
    for (const auto [to, length] : towns[town].roads) {
      if (distances[town] + length >= distances[to]) continue;
      distances[to] = distances[town] + length;
      if (!is_queued[to]) changed.push(to);
      is_queued[to] = true;
    }
  }
}

/// The nearest town that is not yet settled is settled next.
std::vector<unsigned> dijkstra(const RoadMap& towns, std::size_t source, unsigned no_path) {
  std::vector<unsigned> distances(towns.size(), no_path);
  std::set<std::pair<unsigned, std::size_t>> frontier{{0, source}};
  while (!frontier.empty()) {
    const auto [distance, town] = frontier.extract(frontier.begin()).value();
    if (distances[town] != no_path) continue;
    distances[town] = distance;
    for (const Road& road : towns[town].roads) frontier.emplace(distance + road.length, road.to);
  }
  return distances;
}

}  // namespace

RoadMap random_towns(std::size_t count, std::uint64_t seed) {
  const std::vector<float> xs = random_floats(count, seed, 0, 0);
  const std::vector<float> ys = random_floats(count, seed, 1, 0);
  RoadMap towns(count);
  for_each_piece(count, 256, [&](std::size_t begin, std::size_t end) {
    std::vector<std::pair<unsigned, unsigned>> others;
    for (std::size_t from = begin; from < end; ++from) {
      others.clear();
      for (unsigned to = 0; to < count; ++to) {
        const double dx = xs[to] - xs[from], dy = ys[to] - ys[from];
        if (to != from) others.emplace_back(1 + 10'000 * std::sqrt(dx * dx + dy * dy), to);
      }
      const auto last = others.begin() + std::min<long>(5, others.end() - others.begin());
      std::partial_sort(others.begin(), last, others.end());
      towns[from] = {xs[from], ys[from]};
      for (auto near = others.begin(); near != last; ++near) {
        towns[from].roads.push_back({near->second, near->first});
      }
    }
  });
  return towns;
}

Expected<unsigned> all_distances(const RoadMap& towns, unsigned no_path) {
  const std::size_t count = towns.size();
  std::vector<unsigned> distances(count * count, no_path);
  for_each_piece(count, 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) bellman_ford(towns, i, &distances[i * count]);
  });
  return {std::move(distances), count};
}

std::optional<std::string> check_by_dijkstra(const RoadMap& towns, unsigned no_path,
                                             const std::vector<unsigned>& found) {
  const std::size_t count = towns.size();
  for (std::size_t source = 0; source < count; source += count / 16 + 1) {
    const unsigned* const row = &found[source * count];
    const Expected<unsigned> expected{dijkstra(towns, source, no_path)};
    if (const auto failure = expected.check({row, row + count})) {
      return "by Dijkstra's method from town " + std::to_string(source) + ", " + *failure;
    }
  }
  return std::nullopt;
}

}  // namespace hipladder::verify
