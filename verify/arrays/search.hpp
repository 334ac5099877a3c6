// The input and the reference of a search in a sorted table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

struct SearchInput {
  std::vector<unsigned> table;  ///< Increasing.
  std::vector<unsigned> queries;
};

/// The keys are drawn from as many values as there are keys, so about 37% of the queries are
/// absent, and 26% meet a repeated key. A query may also lie beyond either end of the table.
SearchInput random_search(std::size_t keys, std::size_t queries, std::uint64_t seed);

/// For each query, how many keys of the table are less than it.
Expected<unsigned> lower_bounds(const SearchInput& input);

}  // namespace hipladder::verify
