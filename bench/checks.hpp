// Checks in linear time, since sorting 2^26 keys on the host would take longer than a benchmark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/report.hpp"

namespace hipladder::bench {

/// List i is keys [offsets[i], offsets[i + 1]). The first starts at 0.
using Offsets = std::vector<std::uint32_t>;

Offsets offsets_of_rows(std::size_t count, std::size_t length);

/// Each list is in order, and by a sum of hashes has the keys that it had in `input`.
template <typename Key>
Failure check_sorted(const std::vector<Key>& input, const std::vector<Key>& result,
                     const Offsets& lists, bool increasing);

/// Each row of `keys` and `indices` is the first k of a stable sort of that row of `input`.
Failure check_first_k(const std::vector<float>& input, std::size_t length, std::size_t k,
                      const std::vector<float>& keys, const std::vector<std::uint32_t>& indices,
                      bool increasing);

}  // namespace hipladder::bench
