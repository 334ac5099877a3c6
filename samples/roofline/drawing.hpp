#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/report.hpp"
#include "common/svg.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::roofline {

struct Dot {
  std::string name;
  double intensity;  ///< Operations for each byte.
  double operations_per_second;
};

struct Chart {
  std::string device;
  double bytes_per_second = 0;
  double operations_per_second = 0;
  std::vector<Dot> kernels;
};

using svg::line, svg::text;

inline constexpr double left = 120, right = 690, top = 50, bottom = 400;

/// A logarithmic axis of whole powers of ten, with some room round the values that it holds.
struct Axis {
  Axis(const std::vector<double>& values, double from, double to) : start(from), end(to) {
    if (!std::all_of(values.begin(), values.end(), [](double v) { return std::isnormal(v); })) {
      throw Error(ExitCode::runtime_failure,
                  "--svg: a run was too short for the device's clock; give larger sizes");
    }
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    first = static_cast<int>(std::floor(std::log10(*least / 1.2)));
    last = static_cast<int>(std::ceil(std::log10(*most * 1.2)));
  }

  double operator()(double value) const {
    return start + (end - start) * (std::log10(value) - first) / (last - first);
  }

  double start, end;  // In pixels.
  int first, last;    // Exponents.
};

inline std::string grid(const Axis& x, const Axis& y) {
  constexpr const char* faint = R"(stroke="#ddd")";
  std::string drawn;
  for (int exponent = x.first; exponent <= x.last; ++exponent) {
    const double value = std::pow(10, exponent);
    drawn += line(x(value), top, x(value), bottom, faint);
    drawn += text(x(value), bottom + 20, "middle", fmt::format("{:g}", value));
  }
  for (int exponent = y.first; exponent <= y.last; ++exponent) {
    const double value = std::pow(10, exponent);
    drawn += line(left, y(value), right, y(value), faint);
    drawn += text(left - 8, y(value) + 5, "end", describe_rate(value, "FLOP/s"));
  }
  return drawn + text((left + right) / 2, bottom + 44, "middle",
                      "arithmetic intensity: operations for each byte");
}

inline std::string roof(const Chart& chart, double ridge, const Axis& x, const Axis& y) {
  constexpr const char* bold = R"(stroke="#1d4ed8" stroke-width="3" stroke-linecap="round")";
  // The slope comes in through the left edge or the bottom one.
  const double foot =
      std::max(std::pow(10, x.first), std::pow(10, y.first) / chart.bytes_per_second);
  const double foot_y = y(foot * chart.bytes_per_second);
  const double peak_y = y(chart.operations_per_second);
  return line(x(foot), foot_y, x(ridge), peak_y, bold) +
         line(x(ridge), peak_y, right, peak_y, bold) +
         line(x(ridge), peak_y, x(ridge), bottom, R"(stroke="#555" stroke-dasharray="4")") +
         text(x(ridge) + 6, bottom - 8, "start", fmt::format("ridge: {:.3g}", ridge)) +
         text((x(foot) + 3 * x(ridge)) / 4 - 12, (foot_y + 3 * peak_y) / 4 - 4, "end",
              "bandwidth: " + describe_rate(chart.bytes_per_second, "B/s")) +
         text(right, peak_y - 8, "end",
              "arithmetic: " + describe_rate(chart.operations_per_second, "FLOP/s"));
}

inline std::string dot(double x, double y, const std::string& name) {
  const bool has_room = x < right - 120;
  return svg::circle(x, y, 5, R"(fill="#ea580c")") +
         text(has_room ? x + 8 : x - 8, y + 14, has_room ? "start" : "end", name);
}

/// The roof and the kernels, on logarithmic axes that hold them all. Throws an Error unless every
/// number is above zero.
inline std::string to_svg(const Chart& chart) {
  const double ridge = chart.operations_per_second / chart.bytes_per_second;
  // Both parts of the roof show, even with no kernel under them.
  std::vector<double> intensities{ridge / 10, ridge * 10};
  std::vector<double> rates{chart.operations_per_second / 10, chart.operations_per_second};
  for (const Dot& kernel : chart.kernels) {
    intensities.push_back(kernel.intensity);
    rates.push_back(kernel.operations_per_second);
  }
  const Axis x(intensities, left, right);
  const Axis y(rates, bottom, top);

  // A driver chooses the device's name, whose bytes must not spoil the encoding.
  std::string title = "The roofline of " + chart.device;
  for (char& letter : title) letter = ' ' <= letter && letter <= '~' ? letter : '?';
  std::string drawn = svg::rect(0, 0, 720, 460, "white") + text(16, 24, "start", title) +
                      grid(x, y) + roof(chart, ridge, x, y);
  for (const Dot& kernel : chart.kernels) {
    drawn += dot(x(kernel.intensity), y(kernel.operations_per_second), kernel.name);
  }
  return svg::picture(720, 460, title, drawn, R"(font-family="sans-serif")");
}

}  // namespace hipladder::roofline
