// Which lanes touch which banks of shared memory, or which segments of global memory.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "common/svg.hpp"
#include "tools/hipcheck/page_counts.hpp"

namespace hipladder::hipcheck {
namespace {

using checker::bank_bytes;
using checker::transaction_bytes;

constexpr double side = 24;
double pixels(std::size_t boxes) { return static_cast<double>(boxes) * side; }

/// The lanes that touch each word of 4 bytes.
using Lanes = std::vector<unsigned>;
using WordMap = std::map<std::size_t, Lanes>;

void add_words(const LaneAccess& access, WordMap& words) {
  const std::size_t end = access.offset + access.bytes;
  for (std::size_t word = access.offset / bank_bytes; word * bank_bytes < end; ++word)
    words[word].push_back(access.lane);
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

/// Such as "0 to 3 and 20 to 23".
std::string lanes_of_group(unsigned group, const Accesses& accesses) {
  const auto is_member = [&](int lane) {
    return lane < accesses.wave_size && accesses.banking().group_of(lane) == group;
  };
  Words runs;
  for (int lane = 0; lane < accesses.wave_size; ++lane) {
    if (!is_member(lane)) continue;
    const int first = lane;
    while (is_member(lane + 1)) ++lane;
    runs.push_back(fmt::format("{} to {}", first, lane));
  }
  return fmt::format("{}", fmt::join(runs, " and "));
}

std::string draw_banks(const Accesses& accesses) {
  const checker::Banking banking = accesses.banking();
  const std::size_t banks = banking.banks;
  std::map<unsigned, WordMap> groups;
  for (const LaneAccess& access : accesses.worst)
    add_words(access, groups[banking.group_of(access.lane)]);

  std::string figures;
  for (const auto& [group, words] : groups) {
    std::string boxes;
    std::vector<std::size_t> depths(banks);
    for (std::size_t bank = 0; bank < banks; ++bank)
      boxes += box(bank, 0, "axis", fmt::to_string(bank), fmt::format("bank {}", bank));
    for (const auto& [word, lanes] : words) {
      const std::size_t cycle = ++depths[word % banks];
      boxes += word_box(word % banks, cycle, cycle == 1 ? "used" : "conflict", word, lanes);
    }
    const auto deepest = std::max_element(depths.begin(), depths.end());
    std::string caption =
        fmt::format("lanes {}: {}", lanes_of_group(group, accesses), counted(*deepest, "cycle"));
    if (*deepest > 1) caption += fmt::format(", in bank {}", deepest - depths.begin());
    figures += figure(caption, banks, *deepest + 1, boxes);
  }
  return figures;
}

std::string draw_segments(const Accesses& accesses) {
  constexpr std::size_t segment_words = transaction_bytes / bank_bytes;
  constexpr std::size_t columns = 4;
  WordMap words;
  for (const LaneAccess& access : accesses.worst) add_words(access, words);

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

}  // namespace

std::string draw(const Accesses& accesses) {
  constexpr const char* bank_key =
      "Each picture is a group of lanes that is served together. A column is a bank, and a row "
      "takes a cycle. "
      R"(<span class="key used">served at once</span> <span class="key conflict">waits for its bank</span>)";
  constexpr const char* segment_key =
      "Each square is a segment, which moves whole in one transaction. "
      R"(<span class="key used">used</span> <span class="key unused">moved, but not used</span>)";
  return fmt::format(
      R"(<p>The worst request. A box is 4 bytes, with the number of its lane, and + if it has more. {}</p><div class="figures {}">{}</div>)",
      accesses.is_shared ? bank_key : segment_key, accesses.is_shared ? "banks" : "segments",
      accesses.is_shared ? draw_banks(accesses) : draw_segments(accesses));
}

}  // namespace hipladder::hipcheck
