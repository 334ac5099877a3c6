// Records that sort by two fields: by `score`, and among equal scores the fewer `seconds`
// first. A Record is any type with those two and an `id`, its place in the input.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "verify/order.hpp"

namespace hipladder::verify {

/// Scores and times come from small ranges, so that records tie in one field, and in both.
template <typename Record>
std::vector<Record> generate_leaderboard(std::size_t length, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Record> records(length);
  for (std::size_t id = 0; id < length; ++id) {
    records[id].id = static_cast<std::uint32_t>(id);
    records[id].score = static_cast<std::int32_t>(random() % 100) - 20;
    records[id].seconds = 10 + static_cast<float>(random() % 400) / 4;
  }
  return records;
}

/// The sequential sort, whose result is the reference.
template <typename Record>
void sort_leaderboard(std::vector<Record>& records, bool increasing) {
  std::sort(records.begin(), records.end(),
            [sign = increasing ? 1 : -1](const Record& a, const Record& b) {
              return std::pair(sign * a.score, a.seconds) < std::pair(sign * b.score, b.seconds);
            });
}

/// Nothing if `result` holds each record of `input` once, and differs from `sorted` only in the
/// order of records that tie in both fields. Otherwise one line about the first wrong index.
template <typename Records, typename Record>
std::optional<std::string> check_leaderboard(const Records& result,
                                             const std::vector<Record>& input,
                                             const std::vector<Record>& sorted) {
  const auto tie = [](const Record& a, const Record& b) {
    return a.score == b.score && a.seconds == b.seconds;
  };
  const auto show = [](const Record& record) {
    return "id " + describe(record.id) + " (score " + describe(record.score) + ", " +
           describe(record.seconds) + " s)";
  };
  if (result.size() != input.size()) {
    return "found " + std::to_string(result.size()) + " records, expected " +
           std::to_string(input.size());
  }

  std::vector<bool> seen(input.size());
  for (std::size_t index = 0; index < result.size(); ++index) {
    const Record& found = result[index];
    const bool is_known = found.id < input.size() && tie(found, input[found.id]);
    if (!is_known || seen[found.id] || !tie(found, sorted[index])) {
      return "index " + std::to_string(index) + ": found " + show(found) +
             (is_known && seen[found.id] ? " again" : "") + ", expected " + show(sorted[index]);
    }
    seen[found.id] = true;
  }
  return std::nullopt;
}

}  // namespace hipladder::verify
