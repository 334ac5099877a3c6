#include "tools/grade/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <nlohmann/json.hpp>

namespace hipladder::grade {
namespace {

using namespace hipcc;
using Json = nlohmann::ordered_json;

/// In bytes, or 0 if the text does not start with a character that is safe to show.
std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? text[i] & 0xff : 0; };
  const int first = byte(0);
  if (first < 0x80) return first >= ' ' && first != 0x7f ? 1 : 0;
  const std::size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
  int code = first & 0x7f >> length;
  for (std::size_t i = 1; i < length; ++i) {
    if (byte(i) >> 6 != 2) return 0;
    code = code << 6 | (byte(i) & 0x3f);
  }
  constexpr int least[] = {0, 0, 0xa0, 0x800, 0x10000};  // Below 0xa0 lie control characters.
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  const bool moves_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool is_valid = first >= 0xc0 && first < 0xf8 && code >= least[length] && code <= 0x10ffff;
  return is_valid && !is_surrogate && !moves_text ? length : 0;
}

std::size_t width_of(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string reasons_of(const Verdict& verdict) {
  Words reasons;
  for (const Problem& problem : verdict.problems) {
    if (reasons.empty() || reasons.back() != problem.reason) reasons.push_back(problem.reason);
  }
  return fmt::format("{}", fmt::join(reasons, " "));
}

std::string beside_limit(const Count& count) {
  const bool is_within = count.is_within_limit();
  const char* const sign = count.is_minimum ? (is_within ? ">=" : "<") : (is_within ? "<=" : ">");
  return fmt::format("{} {} {}", count.value ? fmt::to_string(*count.value) : "?", sign,
                     count.limit);
}

std::string align(const std::vector<Words>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Words& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const Words& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += row[i] + std::string(widths[i] - width_of(row[i]) + 2, ' ');
    text.replace(text.find_last_not_of(' ') + 1, std::string::npos, "\n");
  }
  return text;
}

std::string explain(const Verdict& verdict) {
  std::string text;
  for (const Problem& problem : verdict.problems) {
    const char* indent = "  - ";
    for (const std::string& line : split(problem.text, '\n'))
      text += std::exchange(indent, "    ") + printable(line) + "\n";
  }
  for (const std::string& note : verdict.notes) text += "  note: " + note + "\n";
  return text.empty() ? "" : "\n" + printable(verdict.file) + "\n" + text;
}

/// A spreadsheet reads some cells as formulas, numbers or dates, unless an apostrophe comes first.
/// In some countries it also starts a cell after each semicolon.
std::string text_cell(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  text = printable(text);
  const bool looks_like_number =
      !text.empty() && text.find_first_not_of("0123456789eE.,:/-+% ") == std::string::npos;
  std::string cell = looks_like_number ? "\"'" : "\"";
  bool starts_cell = !looks_like_number;
  for (const char letter : text) {
    if (starts_cell && contains("=+-@", {&letter, 1})) cell += '\'';
    starts_cell = letter == ';' || (starts_cell && (letter == ' ' || letter == '"'));
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

}  // namespace

std::string printable(const std::string& text) {
  std::string shown;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = printable_length(rest);
    shown += length != 0 ? rest.substr(0, length) : rest[0] == '\t' ? " " : "?";
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string to_table(const Results& results) {
  std::vector<Words> rows{{"file", "verdict"}};
  for (const Count& count : results.verdicts.front().counts) {
    std::string& heading = rows[0].emplace_back(count.name);
    std::replace(heading.begin(), heading.end(), '_', ' ');
  }
  rows[0].emplace_back("reasons");
  std::string explanations;
  std::size_t passes = 0;
  for (const Verdict& verdict : results.verdicts) {
    Words row{printable(verdict.file), verdict.passed() ? "passed" : "FAILED"};
    for (const Count& count : verdict.counts) row.push_back(beside_limit(count));
    rows.push_back(row + Words{reasons_of(verdict)});
    explanations += explain(verdict);
    passes += verdict.passed() ? 1 : 0;
  }
  return fmt::format("{}{}\n{}: {} of {} passed, with --seed {}\n", align(rows), explanations,
                     results.exercise, passes, results.verdicts.size(), results.seed);
}

std::string to_json(const Results& results) {
  Json submissions = Json::array();
  bool have_all_passed = true;
  for (const Verdict& verdict : results.verdicts) {
    Json counts = Json::object();
    for (const Count& count : verdict.counts) {
      counts[count.name] = {{"value", count.value ? Json(*count.value) : Json()},
                            {count.is_minimum ? "least" : "most", count.limit}};
    }
    Json problems = Json::array();
    for (const Problem& problem : verdict.problems)
      problems.push_back({{"reason", problem.reason}, {"text", problem.text}});
    submissions.push_back({{"file", verdict.file},
                           {"passed", verdict.passed()},
                           {"counts", counts},
                           {"problems", problems},
                           {"notes", verdict.notes}});
    have_all_passed &= verdict.passed();
  }
  const Json object = {{"exercise", results.exercise},
                       {"seed", results.seed},
                       {"passed", have_all_passed},
                       {"submissions", submissions}};
  return object.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::string to_csv(const Results& results) {
  std::string text = "file,passed";
  for (const Count& count : results.verdicts.front().counts)
    text += fmt::format(",{0},{1}_{0}", count.name, count.is_minimum ? "least" : "most");
  text += ",reasons,problems,notes\r\n";
  for (const Verdict& verdict : results.verdicts) {
    text += fmt::format("{},{}", text_cell(verdict.file), verdict.passed());
    for (const Count& count : verdict.counts)
      text += fmt::format(",{},{}", count.value ? fmt::to_string(*count.value) : "", count.limit);
    Words problems;
    for (const Problem& problem : verdict.problems) problems.push_back(problem.text);
    for (const Words& parts : {Words{reasons_of(verdict)}, problems, verdict.notes})
      text += "," + text_cell(fmt::format("{}", fmt::join(parts, " | ")));
    text += "\r\n";
  }
  return text;
}

}  // namespace hipladder::grade
