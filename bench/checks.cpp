#include "bench/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "bench/parallel.hpp"
#include "verify/order.hpp"

namespace hipladder::bench {
namespace {

template <typename Key>
std::uint64_t hash_of(Key key) {
  std::uint64_t hash = 0;
  std::memcpy(&hash, &key, sizeof(key));
  hash *= 0x9e3779b97f4a7c15U;
  hash ^= hash >> 29;
  return hash * hash + hash;
}

/// `keys` and `chosen` are the first k of a stable sort of `row`, and their indices.
Failure check_row(const float* row, std::size_t length, std::size_t k, const float* keys,
                  const std::uint32_t* chosen, bool increasing) {
  const auto before = [&](std::size_t a, std::size_t b) {
    return verify::ties(row[a], row[b]) ? a < b : verify::comes_before(row[a], row[b], increasing);
  };
  for (std::size_t rank = 0; rank < k; ++rank) {
    if (chosen[rank] >= length || hash_of(row[chosen[rank]]) != hash_of(keys[rank]) ||
        (rank > 0 && !before(chosen[rank - 1], chosen[rank]))) {
      return fmt::format("is wrong at rank {}", rank);
    }
  }
  std::size_t before_last = 0;
  for (std::size_t index = 0; index < length; ++index)
    before_last += before(index, chosen[k - 1]) ? 1 : 0;
  if (before_last != k - 1) return "misses a key that belongs";
  return {};
}

}  // namespace

Offsets offsets_of_rows(std::size_t count, std::size_t length) {
  Offsets offsets(count + 1);
  for (std::size_t row = 0; row <= count; ++row) offsets[row] = row * length;
  return offsets;
}

template <typename Key>
Failure check_sorted(const std::vector<Key>& input, const std::vector<Key>& result,
                     const Offsets& lists, bool increasing) {
  std::atomic<std::uint64_t> balance = 0;
  const auto check_part = [&](std::size_t first, std::size_t end) -> Failure {
    std::size_t list = std::upper_bound(lists.begin(), lists.end(), first) - lists.begin() - 1;
    std::uint64_t own_balance = 0;
    for (std::size_t i = first; i < end; ++i) {
      while (i >= lists[list + 1]) ++list;
      // Each list has its own weight, so that a key cannot stray into another unnoticed.
      own_balance += (hash_of(input[i]) - hash_of(result[i])) * (2 * list + 1);
      if (i > lists[list] && verify::comes_before(result[i], result[i - 1], increasing)) {
        return fmt::format("key {} is out of order", i);
      }
    }
    balance += own_balance;
    return {};
  };
  if (Failure failure = in_parallel(lists.back(), check_part)) return failure;
  if (balance != 0) return "a list has lost a key";
  return {};
}

template Failure check_sorted(const std::vector<std::uint64_t>&, const std::vector<std::uint64_t>&,
                              const Offsets&, bool);
template Failure check_sorted(const std::vector<std::uint32_t>&, const std::vector<std::uint32_t>&,
                              const Offsets&, bool);
template Failure check_sorted(const std::vector<float>&, const std::vector<float>&, const Offsets&,
                              bool);

Failure check_first_k(const std::vector<float>& input, std::size_t length, std::size_t k,
                      const std::vector<float>& keys, const std::vector<std::uint32_t>& indices,
                      bool increasing) {
  return in_parallel(keys.size() / k, [&](std::size_t first, std::size_t end) -> Failure {
    for (std::size_t row = first; row < end; ++row) {
      const Failure failure =
          check_row(&input[row * length], length, k, &keys[row * k], &indices[row * k], increasing);
      if (failure) return fmt::format("row {} {}", row, *failure);
    }
    return {};
  });
}

}  // namespace hipladder::bench
