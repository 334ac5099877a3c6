#include "verify/sort_reference.hpp"

#include <algorithm>
#include <cstdint>

#include "verify/order.hpp"
#include "verify/stages.hpp"

namespace hipladder::verify {
namespace {

template <typename Key>
std::string wrong_key(std::size_t index, Key found, Key expected) {
  return "index " + std::to_string(index) + ": found " + describe(found) + ", expected " +
         describe(expected);
}

/// Zeros and NaNs are the only keys that tie with keys of other bits.
template <typename Key>
bool has_lookalikes(Key key) {
  return std::is_floating_point_v<Key> && (key == 0 || std::isnan(key));
}

/// Marks one more copy of `rank` in `sorted` as claimed; false if none is left.
template <typename Integer>
bool claim(Integer rank, const std::vector<Integer>& sorted, std::vector<bool>& claimed) {
  // Copies are claimed from the left, so a binary search finds the first free one.
  const auto unclaimed =
      std::partition_point(sorted.begin(), sorted.end(), [&](const Integer& other) {
        return other < rank || (other == rank && claimed[&other - sorted.data()]);
      });
  if (unclaimed == sorted.end() || *unclaimed != rank) return false;
  claimed[unclaimed - sorted.begin()] = true;
  return true;
}

}  // namespace

template <typename Key>
SortReference<Key>::SortReference(const std::vector<Key>& input, bool increasing,
                                  const Progress& progress)
    : sorted_ranks_(padded_length(input.size()), last_rank<Key>), increasing_(increasing) {
  std::transform(input.begin(), input.end(), sorted_ranks_.begin(),
                 [increasing](Key key) { return rank_of(key, increasing); });
  run_blocked_network(sorted_ranks_, progress);
  sorted_ranks_.resize(input.size());
}

template <typename Key>
std::optional<std::string> SortReference<Key>::check(const std::vector<Key>& result) const {
  if (result.size() != sorted_ranks_.size()) {
    return "found " + std::to_string(result.size()) + " keys, expected " +
           std::to_string(sorted_ranks_.size());
  }
  const bool identical =
      std::equal(result.begin(), result.end(), sorted_ranks_.begin(),
                 [this](Key key, Rank<Key> rank) { return rank_of(key, increasing_) == rank; });
  return identical ? std::nullopt : check_with_ties(result);
}

template <typename Key>
std::optional<std::string> SortReference<Key>::check_with_ties(
    const std::vector<Key>& result) const {
  std::vector<bool> claimed(std::is_floating_point_v<Key> ? result.size() : 0);
  for (std::size_t index = 0; index < result.size(); ++index) {
    const Key found = result[index];
    if (!ties(found, expected_at(index))) return wrong_key(index, found, expected_at(index));

    if (has_lookalikes(found) && !claim(rank_of(found, increasing_), sorted_ranks_, claimed)) {
      std::size_t missing = 0;
      while (claimed[missing] || !ties(found, expected_at(missing))) ++missing;
      return wrong_key(index, found, expected_at(missing));
    }
  }
  return std::nullopt;
}

template <typename Key>
Key SortReference<Key>::expected_at(std::size_t index) const {
  return key_of<Key>(sorted_ranks_[index], increasing_);
}

template <typename Key>
std::size_t SortReference<Key>::bytes_needed(std::size_t length) {
  const std::size_t claim_bytes = std::is_floating_point_v<Key> ? (length + 7) / 8 : 0;
  return padded_length(length) * sizeof(Key) + claim_bytes;
}

template class SortReference<std::uint32_t>;
template class SortReference<std::int32_t>;
template class SortReference<float>;
template class SortReference<std::uint64_t>;
template class SortReference<std::int64_t>;
template class SortReference<double>;

}  // namespace hipladder::verify
