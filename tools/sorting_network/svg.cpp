#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/svg.hpp"
#include "tools/sorting_network/formats.hpp"
#include "tools/sorting_network/layout.hpp"

namespace hipladder::network {
namespace {

using svg::circle, svg::line, svg::rect, svg::text;

constexpr double slide_width = 1280;
constexpr double slide_height = 720;
constexpr double left = 80;
constexpr double right = 1240;
constexpr double band_top = 108;
constexpr double wires_top = 140;
constexpr double wires_bottom = 650;
constexpr double legend_baseline = 688;
constexpr double pass_margin = 1.2;  // In columns.

struct Colours {
  const char* band;
  const char* ink;
};

Colours colours_of(LaunchKind kind) {
  constexpr std::array<Colours, 4> colours{{{"#dbeafe", "#1d4ed8"},
                                            {"#ffe4d1", "#c2410c"},
                                            {"#f3e3ff", "#7e22ce"},
                                            {"#d6f5e6", "#047857"}}};
  return colours[static_cast<std::size_t>(kind)];
}

/// The network, stretched to fill the slide.
class Picture {
 public:
  explicit Picture(const Listing& listing) : listing_(listing), rows_(listing.length) {
    double columns = 0;
    for (const ListedLaunch& launch : listing.launches) columns += columns_of(launch);
    column_width_ = (right - left) / columns;
    row_height_ = (wires_bottom - wires_top) / rows_.count;
    dot_radius_ = std::min({column_width_ * 0.36, row_height_ * 0.24, 7.0});
  }

  [[nodiscard]] std::string draw() const {
    std::string bands;
    std::string comparators;
    double x = left;
    unsigned number = 0;
    for (const ListedLaunch& launch : listing_.launches) {
      const double width = columns_of(launch) * column_width_;
      bands += draw_band(launch.kind, ++number, x, width);
      comparators += draw_passes(launch, x);
      x += width;
    }
    return bands + draw_wires() + comparators;
  }

 private:
  [[nodiscard]] double columns_of(const ListedLaunch& launch) const {
    double columns = pass_margin;
    for (const ListedPass& pass : launch.passes) {
      columns += lay_out(pass, rows_).columns + pass_margin;
    }
    return columns;
  }

  [[nodiscard]] double y_of(unsigned row) const { return wires_top + (row + 0.5) * row_height_; }

  static std::string draw_band(LaunchKind kind, unsigned number, double x, double width) {
    constexpr double font_size = 15;
    const auto fits = [width](const std::string& words) {
      return static_cast<double>(words.size()) * font_size * 0.55 + 8 < width;
    };
    std::string title = fmt::format("{}: {}", number, name_of(kind));
    if (!fits(title)) title = std::to_string(number);
    return rect(x + 1, band_top, width - 2, wires_bottom - band_top, colours_of(kind).band) +
           (fits(title) ? text(x + width / 2, band_top + 22, "middle", title, font_size) : "");
  }

  [[nodiscard]] std::string draw_wires() const {
    const double font_size = std::clamp(row_height_ * 0.75, 11.0, 16.0);
    const unsigned rows_per_label = row_height_ < font_size + 2 ? 2 : 1;
    std::string wires;
    for (unsigned row = 0; row < rows_.count; ++row) {
      wires += line(left - 6, y_of(row), right + 6, y_of(row), R"(stroke="#94a3b8")");
      if (row % rows_per_label != 0) continue;
      const std::string wire = std::to_string(row * rows_.wires_per_row);
      wires += text(left - 12, y_of(row) + font_size * 0.35, "end", wire, font_size);
    }
    return wires;
  }

  [[nodiscard]] std::string draw_passes(const ListedLaunch& launch, double x) const {
    std::string drawn = fmt::format(R"(<g fill="{0}" stroke="{0}" stroke-width="{1:.1f}">)",
                                    colours_of(launch.kind).ink, dot_radius_ / 2);
    for (const ListedPass& pass : launch.passes) {
      const PassLayout layout = lay_out(pass, rows_);
      x += pass_margin * column_width_;
      for (const Link& link : layout.links) {
        drawn += draw_link(link, x + (link.column + 0.5) * column_width_);
      }
      x += layout.columns * column_width_;
    }
    return drawn + "</g>\n";
  }

  [[nodiscard]] std::string draw_link(Link link, double x) const {
    const double r = dot_radius_, top = y_of(link.top), bottom = y_of(link.bottom);
    if (link.top == link.bottom) return rect(x - r, top - r, 2 * r, 2 * r, "white");
    return circle(x, top, r * 0.75) + circle(x, bottom, r * 0.75) + line(x, top, x, bottom);
  }

  const Listing& listing_;
  Rows rows_;
  double column_width_;
  double row_height_;
  double dot_radius_;
};

std::string draw_legend(const Listing& listing) {
  std::string drawn;
  double x = left;
  for (const LaunchKind kind : {LaunchKind::local_sort, LaunchKind::big_flip,
                                LaunchKind::big_disperse, LaunchKind::local_disperse}) {
    const auto is_of_kind = [kind](const ListedLaunch& launch) { return launch.kind == kind; };
    if (std::none_of(listing.launches.begin(), listing.launches.end(), is_of_kind)) continue;
    drawn += rect(x, legend_baseline - 14, 16, 16, colours_of(kind).ink) +
             text(x + 24, legend_baseline, "start", name_of(kind), 16);
    x += 52 + 8.5 * static_cast<double>(name_of(kind).size());
  }
  const std::string bundles = Rows(listing.length).legend();
  return bundles.empty() ? drawn : drawn + text(right, legend_baseline, "end", bundles, 14);
}

}  // namespace

std::string to_svg(const Listing& listing) {
  const std::string title = "Bitonic network: " + describe_size(listing);
  const std::string slide = rect(0, 0, slide_width, slide_height, "white") +
                            text(left, 56, "start", title, 30) +
                            text(left, 88, "start", describe_counts(listing), 19) +
                            Picture(listing).draw() + draw_legend(listing);
  return svg::picture(slide_width, slide_height, title, slide,
                      R"(font-family="sans-serif" fill="#0f172a")");
}

}  // namespace hipladder::network
