#include "verify/arrays/search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "verify/arrays/inputs.hpp"
#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {

SearchInput random_search(std::size_t keys, std::size_t queries, std::uint64_t seed) {
  // The values are spread over all 32 bits, so that a signed comparison would go wrong.
  const std::size_t step = std::numeric_limits<unsigned>::max() / (keys + 1);
  SearchInput input{random_words(keys, seed, 0), random_words(queries, seed, 1)};
  for (unsigned& key : input.table) key = static_cast<unsigned>((1 + key % keys) * step);
  for (unsigned& query : input.queries) query = static_cast<unsigned>(query % (keys + 2) * step);
  std::sort(input.table.begin(), input.table.end());
  return input;
}

Expected<unsigned> lower_bounds(const SearchInput& input) {
  constexpr std::size_t piece_length = 1 << 16;
  const std::vector<unsigned>& table = input.table;
  std::vector<unsigned> answers(input.queries.size());
  for_each_piece(answers.size(), piece_length, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const auto place = std::lower_bound(table.begin(), table.end(), input.queries[i]);
      answers[i] = static_cast<unsigned>(place - table.begin());
    }
  });
  return {std::move(answers)};
}

}  // namespace hipladder::verify
