// Which lanes touch which banks of shared memory, or which segments of global memory.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "common/svg.hpp"
#include "platforms/check/memory_model.hpp"
#include "tools/hipcheck/page.hpp"

namespace hipladder::hipcheck {
namespace {

using checker::bank_bytes;
using checker::banks;
using checker::transaction_bytes;

constexpr double side = 24;
double pixels(std::size_t boxes) { return static_cast<double>(boxes) * side; }

/// The lanes that touch each word of 4 bytes.
using Lanes = std::vector<unsigned>;
using WordMap = std::map<std::size_t, Lanes>;

void add_words(const Json& access, WordMap& words) {
  const auto offset = access[1].get<std::size_t>();
  const std::size_t end = offset + access[2].get<std::size_t>();
  for (std::size_t word = offset / bank_bytes; word * bank_bytes < end; ++word)
    words[word].push_back(access[0]);
}

std::string box(std::size_t column, std::size_t row, const char* style, const std::string& label,
                const std::string& title) {
  const double x = pixels(column), y = pixels(row);
  return fmt::format(R"(<g class="{}"><title>{}</title>{}{}</g>)", style, svg::escaped(title),
                     svg::rect(x + 1, y + 1, side - 2, side - 2, "none"),
                     svg::text(x + side / 2, y + side / 2, "middle", label, 11));
}

std::string word_box(std::size_t column, std::size_t row, const char* style, std::size_t word,
                     const Lanes& lanes) {
  return box(column, row, style, fmt::format("{}{}", lanes[0], lanes.size() > 1 ? "+" : ""),
             fmt::format("byte {}: lane {}", word * bank_bytes, fmt::join(lanes, ", ")));
}

std::string figure(const std::string& caption, std::size_t columns, std::size_t rows,
                   const std::string& boxes) {
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", svg::escaped(caption),
                     svg::picture(pixels(columns), pixels(rows), caption, boxes, R"(role="img")"));
}

}  // namespace

std::string draw_banks(const Json& request) {
  const std::size_t together = checker::lanes_served_together(request[0][2]);
  std::map<std::size_t, WordMap> groups;
  for (const Json& access : request)
    add_words(access, groups[access[0].get<std::size_t>() / together]);

  std::string figures;
  for (const auto& [group, words] : groups) {
    std::string boxes;
    std::array<std::size_t, banks> depths{};
    for (std::size_t bank = 0; bank < banks; ++bank)
      boxes += box(bank, 0, "axis", fmt::to_string(bank), fmt::format("bank {}", bank));
    for (const auto& [word, lanes] : words) {
      const std::size_t cycle = ++depths[word % banks];
      boxes += word_box(word % banks, cycle, cycle == 1 ? "used" : "conflict", word, lanes);
    }
    const std::size_t cycles = *std::max_element(depths.begin(), depths.end());
    figures += figure(fmt::format("lanes {} to {}: {} cycle{}", group * together,
                                  (group + 1) * together - 1, cycles, cycles == 1 ? "" : "s"),
                      banks, cycles + 1, boxes);
  }
  return figures;
}

std::string draw_segments(const Json& request) {
  constexpr std::size_t segment_words = transaction_bytes / bank_bytes;
  constexpr std::size_t columns = 4;
  WordMap words;
  for (const Json& access : request) add_words(access, words);

  std::string figures;
  for (auto next = words.begin(); next != words.end();) {
    const std::size_t first = next->first / segment_words * segment_words;
    std::string boxes;
    for (std::size_t i = 0; i < segment_words; ++i) {
      const bool is_used = next != words.end() && next->first == first + i;
      boxes += is_used ? word_box(i % columns, i / columns, "used", first + i, (next++)->second)
                       : box(i % columns, i / columns, "unused", "", "moved, but not used");
    }
    figures +=
        figure(fmt::format("byte {}", first * bank_bytes), columns, segment_words / columns, boxes);
  }
  return figures;
}

}  // namespace hipladder::hipcheck
