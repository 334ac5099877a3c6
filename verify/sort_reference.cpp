#include "verify/sort_reference.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "verify/order.hpp"
#include "verify/rank.hpp"
#include "verify/stages.hpp"

namespace hipladder::verify {

template <typename Key>
void run_pass(std::vector<Key>& keys, unsigned stage, unsigned pass, bool increasing) {
  if (stage >= stages_for(keys.size()) || pass > stage) throw std::out_of_range("no such pass");
  const std::size_t run_length = std::size_t{2} << stage;
  const std::size_t distance = std::size_t{1} << (stage - pass);
  for (std::size_t group = 0; group < keys.size(); group += 2 * distance) {
    // The direction flips from each run to the next.
    const bool is_flipped = group / run_length % 2 == 1;
    const bool direction = is_flipped ? !increasing : increasing;
    for (std::size_t left = group; left < group + distance; ++left) {
      const Key a = keys[left];
      const Key b = keys[left + distance];
      const bool swaps = rank_of(b, direction) < rank_of(a, direction);
      keys[left] = swaps ? b : a;
      keys[left + distance] = swaps ? a : b;
    }
  }
}

template <typename Key>
std::vector<Key> bitonic_network(std::vector<Key> keys, bool increasing) {
  const std::size_t length = keys.size();
  pad(keys, increasing);
  for (unsigned stage = 0; stage < stages_for(length); ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) run_pass(keys, stage, pass, increasing);
  }
  keys.resize(length);
  return keys;
}

template <typename Key>
void pad(std::vector<Key>& keys, bool increasing) {
  keys.resize(padded_length(keys.size()), key_of<Key>(last_rank<Key>, increasing));
}

template <typename Key>
std::vector<Key> std_sorted(std::vector<Key> keys, bool increasing) {
  std::sort(keys.begin(), keys.end(),
            [](Key a, Key b) { return rank_of(a, true) < rank_of(b, true); });
  if (!increasing) std::reverse(keys.begin(), keys.end());
  return keys;
}

/// Marks one more copy of `key` in `sorted` as claimed; false if none is left.
template <typename Key>
static bool claim(Key key, const std::vector<Key>& sorted, bool increasing,
                  std::vector<bool>& claimed) {
  // Copies are claimed from the left, so a binary search finds the first free one.
  const auto unclaimed = std::partition_point(sorted.begin(), sorted.end(), [&](const Key& other) {
    return has_same_bits(other, key) ? claimed[&other - sorted.data()]
                                     : rank_of(other, increasing) < rank_of(key, increasing);
  });
  if (unclaimed == sorted.end() || !has_same_bits(*unclaimed, key)) return false;
  claimed[unclaimed - sorted.begin()] = true;
  return true;
}

template <typename Key>
std::optional<std::string> check_sort(const std::vector<Key>& found,
                                      const std::vector<Key>& expected, bool increasing) {
  if (found.size() != expected.size()) {
    return "found " + std::to_string(found.size()) + " keys, expected " +
           std::to_string(expected.size());
  }
  if (std::equal(found.begin(), found.end(), expected.begin(), has_same_bits<Key>)) return {};

  std::vector<bool> claimed(found.size());
  for (std::size_t index = 0; index < found.size(); ++index) {
    const Key key = found[index];
    std::size_t missing = index;
    if (ties(key, expected[index])) {
      // Zeros and NaNs are the only keys that tie with keys of other bits.
      const bool has_lookalikes = std::is_floating_point_v<Key> && (key == 0 || std::isnan(key));
      if (!has_lookalikes || claim(key, expected, increasing, claimed)) continue;
      for (missing = 0; claimed[missing] || !ties(key, expected[missing]);) ++missing;
    }
    return "index " + std::to_string(index) + ": found " + describe(key) + ", expected " +
           describe(expected[missing]);
  }
  return {};
}

template <typename Key>
std::optional<std::string> check_pass(const std::vector<Key>& found,
                                      const std::vector<Key>& expected, unsigned stage,
                                      unsigned pass) {
  if (found.size() != expected.size()) throw std::invalid_argument("the keys are not padded");
  const std::size_t distance = std::size_t{1} << (stage - pass);
  for (std::size_t comparator = 0; comparator < found.size() / 2; ++comparator) {
    const std::size_t left = 2 * comparator - comparator % distance;
    const std::size_t right = left + distance;
    if (ties(found[left], expected[left]) && ties(found[right], expected[right])) continue;
    return "comparator " + std::to_string(comparator) + " (keys " + std::to_string(left) + " and " +
           std::to_string(right) + "): found " + describe(found[left]) + " and " +
           describe(found[right]) + ", expected " + describe(expected[left]) + " and " +
           describe(expected[right]);
  }
  return {};
}

// NOLINTBEGIN(bugprone-macro-parentheses): Keys is a type.
#define INSTANTIATE(Keys)                                                         \
  template Keys bitonic_network(Keys, bool);                                      \
  template Keys std_sorted(Keys, bool);                                           \
  template std::optional<std::string> check_sort(const Keys&, const Keys&, bool); \
  template void pad(Keys&, bool);                                                 \
  template void run_pass(Keys&, unsigned, unsigned, bool);                        \
  template std::optional<std::string> check_pass(const Keys&, const Keys&, unsigned, unsigned)
// NOLINTEND(bugprone-macro-parentheses)

INSTANTIATE(std::vector<std::uint32_t>);
INSTANTIATE(std::vector<std::int32_t>);
INSTANTIATE(std::vector<float>);
INSTANTIATE(std::vector<std::uint64_t>);
INSTANTIATE(std::vector<std::int64_t>);
INSTANTIATE(std::vector<double>);

}  // namespace hipladder::verify
