#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/svg.hpp"
#include "verify/applications/asian_option.hpp"

namespace hipladder::monte_carlo {

/// Today's prices of the two options from so many paths, each with its standard error.
struct Estimate {
  explicit Estimate(const verify::BothPayoffs& payoffs)
      : paths(payoffs.arithmetic.count),
        price(today(payoffs.arithmetic.mean())),
        error(today(payoffs.arithmetic.standard_error())),
        geometric_price(today(payoffs.geometric.mean())),
        geometric_error(today(payoffs.geometric.standard_error())) {}

  static double today(double in_a_year) { return in_a_year * verify::AsianOption::discount(); }

  double paths, price, error, geometric_price, geometric_error;
};

/// The estimates, from few paths to many, with bars of two standard errors each way.
inline std::string to_svg(const std::vector<Estimate>& estimates, double closed_form) {
  constexpr double left = 70, right = 690, top = 50, bottom = 380;
  constexpr const char* blue = R"(stroke="#1d4ed8" fill="#1d4ed8" stroke-width="2")";
  constexpr const char* orange = R"(stroke="#ea580c" fill="#ea580c" stroke-width="2")";
  double least = closed_form - 0.01, most = closed_form + 0.01;
  for (const Estimate& estimate : estimates) {
    least = std::min(least, estimate.geometric_price - 2.2 * estimate.geometric_error);
    most = std::max(most, estimate.price + 2.2 * estimate.error);
  }
  const auto y = [&](double price) {
    return bottom + (top - bottom) * (price - least) / (most - least);
  };
  const auto bar = [&](double x, double price, double error, const char* style) {
    return svg::line(x, y(price - 2 * error), x, y(price + 2 * error), style) +
           svg::circle(x, y(price), 2.5, style);
  };

  std::string drawn = svg::rect(0, 0, 720, 440, "white");
  const double step = std::exp2(std::ceil(std::log2((most - least) / 8)));
  for (auto tick = static_cast<int>(std::ceil(least / step)); tick * step <= most; ++tick) {
    const double price = tick * step;
    drawn += svg::line(left, y(price), right, y(price), R"(stroke="#ddd")") +
             svg::text(left - 8, y(price) + 5, "end", fmt::format("{:.5g}", price));
  }
  drawn += svg::line(left, y(closed_form), right, y(closed_form),
                     R"(stroke="#ea580c" stroke-dasharray="5")");
  const double column = (right - left) / static_cast<double>(estimates.size());
  double x = left + column / 2;
  for (const Estimate& estimate : estimates) {
    drawn += bar(x - 4, estimate.price, estimate.error, blue) +
             bar(x + 4, estimate.geometric_price, estimate.geometric_error, orange) +
             svg::text(x, bottom + 22, "middle", fmt::format("{:.0f}", estimate.paths), 11);
    x += column;
  }
  drawn +=
      svg::text((left + right) / 2, bottom + 46, "middle", "paths") +
      svg::text(left, 28, "start",
                "The price: arithmetic in blue, geometric in orange, and its closed form dashed");
  return svg::picture(720, 440, "An Asian option's price, from more and more paths", drawn,
                      R"(font-family="sans-serif")");
}

}  // namespace hipladder::monte_carlo
