// Recovers a shortest path from the distances, and draws it.
#pragma once

#include <algorithm>

#include "common/svg.hpp"
#include "kernels/floyd_warshall/job.hpp"
#include "verify/applications/shortest_paths.hpp"

namespace hipladder::floyd_warshall {

/// The towns on the way, with both ends. It is empty if there is no path.
inline std::vector<unsigned> route_between(unsigned from, unsigned to, const verify::RoadMap& towns,
                                           const std::vector<unsigned>& distances) {
  const auto left_from = [&](unsigned town) { return distances[town * towns.size() + to]; };
  if (left_from(from) == no_path) return {};

  std::vector<unsigned> route{from};
  while (route.back() != to) {
    // A road is on a shortest path if it uses up just its own length of the distance that is left.
    const unsigned here = route.back();
    const std::vector<verify::Road>& roads = towns[here].roads;
    const auto best = std::find_if(roads.begin(), roads.end(), [&](verify::Road road) {
      return road.length + left_from(road.to) == left_from(here);
    });
    route.push_back(best->to);
  }
  return route;
}

/// The first `count` towns with their roads, and the route.
inline std::string to_svg(const verify::RoadMap& towns, std::size_t count,
                          const std::vector<unsigned>& route, const std::string& title) {
  const auto at = [](float place) { return 20 + 600 * place; };
  const auto line = [&](const verify::Town& from, const verify::Town& to, const char* style) {
    return svg::line(at(from.x), at(from.y), at(to.x), at(to.y), style);
  };

  std::string roads, dots;
  for (std::size_t i = 0; i < count; ++i) {
    for (const verify::Road& road : towns[i].roads) roads += line(towns[i], towns[road.to], "");
    dots += svg::circle(at(towns[i].x), at(towns[i].y), count > 1000 ? 1 : 2);
  }
  std::string drawn =
      svg::rect(0, 0, 640, 640, "white") + R"(<g stroke="#bbb">)" + roads + "</g>" + dots;
  for (std::size_t i = 1; i < route.size(); ++i) {
    drawn += line(towns[route[i - 1]], towns[route[i]],
                  R"(stroke="#ea580c" stroke-width="4" stroke-linecap="round")");
  }
  if (!route.empty()) {
    const verify::Town &start = towns[route.front()], &end = towns[route.back()];
    drawn += svg::circle(at(start.x), at(start.y), 7, R"(fill="#1d4ed8")") +
             svg::circle(at(end.x), at(end.y), 7, R"(fill="#ea580c")");
  }
  return svg::picture(640, 640, title, drawn);
}

}  // namespace hipladder::floyd_warshall
