#include "common/sorting/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/timing.hpp"
#include "verify/order.hpp"
#include "verify/sort_reference.hpp"

namespace hipladder {
namespace {

template <typename Key>
Measurement time_std_sort(const std::vector<Key>& input, const Keys& expected, bool increasing) {
  const auto sort = [increasing](std::vector<Key>& keys) {
    if (increasing) {
      std::sort(keys.begin(), keys.end(), [](Key a, Key b) { return verify::is_less(a, b); });
    } else {
      std::sort(keys.begin(), keys.end(), [](Key a, Key b) { return verify::is_less(b, a); });
    }
  };
  // The branch predictor learns a short input by heart. Sorting other keys first makes it forget.
  constexpr std::size_t too_many_to_learn = 1 << 15;
  std::uint64_t seed = 0;
  std::vector<Key> keys;
  const Timing timing = time_repeatedly(std::nullopt, [&] {
    if (input.size() > 1 && input.size() < too_many_to_learn) {
      keys = verify::generate_keys<Key>(verify::Distribution::uniform, 1 << 13, ++seed);
      sort(keys);
    }
    keys = input;
    return time_on_host([&] { sort(keys); });
  });
  const Failure failure =
      verify::check_sort(keys, std::get<std::vector<Key>>(expected), increasing);
  return {"std::sort", {}, timing.median_milliseconds, timing.runs, 0, failure};
}

std::string list_rows(const char* title, const Keys& keys, std::size_t rows) {
  constexpr std::size_t shown = 8;
  std::string text = fmt::format("{}:\n", title);
  for (std::size_t row = 0; row < std::min(rows, shown); ++row) {
    text += fmt::format("  {}\n", list_keys(keys, row, rows));
  }
  return rows > shown ? text + fmt::format("  ... {} more\n", rows - shown) : text;
}

}  // namespace

void finish_sort(const SortOptions& options, const Keys& input, const Keys& expected,
                 const Keys& result, Report& report, Progress& progress) {
  report.facts = options.facts();
  if (options.print) {
    report.notes += fmt::format("before: {}\nafter:  {}\n\n", list_keys(input), list_keys(result));
  }
  progress.set("timing std::sort on the host");
  report.host = std::visit(
      [&](const auto& keys) { return time_std_sort(keys, expected, options.increasing); }, input);
  if (is_due(options.output, report, progress)) {
    write_key_files({{*options.output, result, options.keys.shape}});
  }
}

void finish_rows(const RowOptions& options, const Keys& input, const Keys& result,
                 const std::vector<std::uint32_t>& indices, Report& report, Progress& progress) {
  const std::size_t rows = options.keys.shape[0];
  report.facts = options.facts();
  report.facts.insert(report.facts.begin() + 1,
                      {{"rows", rows}, {"row_length", options.keys.shape[1]}});
  if (options.k) report.facts.emplace_back("k", *options.k);

  const Keys places = std::vector<std::int64_t>(indices.begin(), indices.end());
  if (options.print) {
    report.notes += list_rows("before", input, rows) + list_rows("after", result, rows) +
                    (options.has_indices() ? list_rows("indices", places, rows) : "") + '\n';
  }
  const std::vector<std::size_t> shape{rows, options.result_length()};
  std::vector<KeyFile> files;
  if (is_due(options.output, report, progress)) files.push_back({*options.output, result, shape});
  if (is_due(options.indices, report, progress)) files.push_back({*options.indices, places, shape});
  write_key_files(files);
}

std::string list_keys(const Keys& keys, std::size_t row, std::size_t rows) {
  const auto list = [&](const auto& all) {
    constexpr std::size_t at_each_end = 16;
    const std::size_t length = all.size() / rows;
    std::string text;
    for (std::size_t i = 0; i < length; ++i) {
      if (length > 2 * at_each_end && i == at_each_end) {
        text += " ...";
        i = length - at_each_end;
      }
      text += (i == 0 ? "" : " ") + fmt::to_string(all[row * length + i]);
    }
    return text;
  };
  return std::visit(list, keys);
}

}  // namespace hipladder
