// The end of a sorting sample: its report's facts, --print, and its files if every rung has passed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/sorting/row_options.hpp"

namespace hipladder {

/// For one array. It also times std::sort, and checks that against `expected`.
void finish_sort(const SortOptions& options, const Keys& input, const Keys& expected,
                 const Keys& result, Report& report, Progress& progress);

void finish_rows(const RowOptions& options, const Keys& input, const Keys& result,
                 const std::vector<std::uint32_t>& indices, Report& report, Progress& progress);

/// The keys on one line, or the two ends of a long list. `row` counts from 0.
std::string list_keys(const Keys& keys, std::size_t row = 0, std::size_t rows = 1);

}  // namespace hipladder
