#pragma once

#include <algorithm>
#include <cmath>

#include "common/svg.hpp"
#include "verify/applications/gravity.hpp"

namespace hipladder::nbody {

/// The bodies from above, with a colour for each galaxy. The view holds all but the farthest few.
inline std::string to_svg(const verify::BodyRows& rows, const std::string& title) {
  constexpr double side = 640;
  constexpr std::size_t most_dots = 20'000;
  const std::size_t dots = std::min(most_dots, rows.size() / verify::body_columns);
  const auto place_of = [&](std::size_t body) { return &rows[body * verify::body_columns]; };

  std::vector<double> reaches(dots);
  for (std::size_t i = 0; i < dots; ++i) {
    reaches[i] = std::max(std::abs(place_of(i)[0]), std::abs(place_of(i)[1]));
  }
  std::sort(reaches.begin(), reaches.end());
  const double scale = side / 2 / std::max(1.6, 1.1 * reaches[dots * 95 / 100]);

  std::string drawn = svg::rect(0, 0, side, side, "#0b1020");
  for (std::size_t i = 0; i < dots; ++i) {
    drawn += svg::circle(side / 2 + scale * place_of(i)[0], side / 2 - scale * place_of(i)[1], 1.3,
                         i % 2 == 0 ? R"(fill="#fbbf24")" : R"(fill="#7dd3fc")");
  }
  return svg::picture(side, side, title, drawn);
}

}  // namespace hipladder::nbody
