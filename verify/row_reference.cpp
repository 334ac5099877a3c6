#include "verify/row_reference.hpp"

#include <algorithm>

#include "verify/order.hpp"
#include "verify/rank.hpp"
#include "verify/sort_reference.hpp"

namespace hipladder::verify {
namespace {

template <typename Key>
struct Entry {
  Key key;
  std::uint32_t index;
};

template <typename Key>
std::string describe_entry(Key key, std::uint32_t index) {
  return describe(key) + " from column " + std::to_string(index);
}

std::string wrong_count(std::size_t found, std::size_t expected, const char* things) {
  return "found " + std::to_string(found) + " " + things + ", expected " + std::to_string(expected);
}

}  // namespace

template <typename Key>
RowReference<Key>::RowReference(const std::vector<Key>& input, std::size_t length, std::size_t k,
                                bool increasing)
    : k_(k), increasing_(increasing) {
  if (input.empty() || k == 0) return;
  keys_.reserve(input.size() / length * k);
  indices_.reserve(input.size() / length * k);

  const auto goes_first = [increasing](const Entry<Key>& a, const Entry<Key>& b) {
    return ties(a.key, b.key) ? a.index < b.index : comes_before(a.key, b.key, increasing);
  };
  std::vector<Entry<Key>> row(length);
  const auto top_end = row.begin() + static_cast<std::ptrdiff_t>(k);
  for (std::size_t start = 0; start < input.size(); start += length) {
    for (std::uint32_t i = 0; i < length; ++i) row[i] = {input[start + i], i};
    std::nth_element(row.begin(), top_end, row.end(), goes_first);
    std::sort(row.begin(), top_end, goes_first);
    for (std::size_t i = 0; i < k; ++i) {
      keys_.push_back(row[i].key);
      indices_.push_back(row[i].index);
    }
  }
}

template <typename Key>
std::optional<std::string> RowReference<Key>::check(
    const std::vector<Key>& keys, const std::vector<std::uint32_t>& indices) const {
  if (keys.size() != keys_.size()) return wrong_count(keys.size(), keys_.size(), "keys");
  if (indices.size() != keys_.size()) return wrong_count(indices.size(), keys_.size(), "indices");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (has_same_bits(keys[i], keys_[i]) && indices[i] == indices_[i]) continue;
    return "row " + std::to_string(i / k_) + ", index " + std::to_string(i % k_) + ": found " +
           describe_entry(keys[i], indices[i]) + ", expected " +
           describe_entry(keys_[i], indices_[i]);
  }
  return std::nullopt;
}

template <typename Key>
std::optional<std::string> RowReference<Key>::check(const std::vector<Key>& keys) const {
  if (keys.size() != keys_.size()) return wrong_count(keys.size(), keys_.size(), "keys");
  for (std::size_t start = 0; start < keys.size(); start += k_) {
    const Key* const found = &keys[start];
    const Key* const expected = &keys_[start];
    if (std::equal(found, found + k_, expected, has_same_bits<Key>)) continue;

    // It may only be zeros or NaNs that have changed places.
    const std::vector<Key> row = std_sorted<Key>({expected, expected + k_}, increasing_);
    if (const auto failure = check_sort({found, found + k_}, row, increasing_)) {
      return "row " + std::to_string(start / k_) + ", " + *failure;
    }
  }
  return std::nullopt;
}

template <typename Key>
std::size_t RowReference<Key>::bytes_needed(std::size_t rows, std::size_t length, std::size_t k) {
  if (rows == 0 || k == 0) return 0;
  const std::size_t to_build = length * sizeof(Entry<Key>);
  const std::size_t to_check = 2 * k * sizeof(Key) + k / 8;
  return rows * k * (sizeof(Key) + sizeof(std::uint32_t)) + std::max(to_build, to_check);
}

template class RowReference<std::uint32_t>;
template class RowReference<std::int32_t>;
template class RowReference<float>;
template class RowReference<std::uint64_t>;
template class RowReference<std::int64_t>;
template class RowReference<double>;

}  // namespace hipladder::verify
