// Rung 2: a merge sort that throws away the keys that cannot be in the top k.
//
// Each round merges neighbouring sorted lists in pairs, and keeps only the first k of each merged
// list: a key that k others beat within one part of the row is not among the top k of the whole.
// Once the lists have grown to k, every round has half the keys of the one before.
#pragma once

#include <cstddef>
#include <utility>

#include "kernels/arena.hpp"
#include "kernels/grid.hpp"
#include "kernels/row_sort/stable_code.hpp"
#include "kernels/top_k/job.hpp"

namespace hipladder::selection {

/// How a row lies in memory between two rounds: as sorted lists, end to end, each with the best k
/// keys of `span` columns. Only the last list may be shorter than the others.
struct Lists {
  std::size_t full_size;  ///< The number of keys in a full list.
  std::size_t row_size;   ///< The number of keys in all the lists of a row.

  constexpr Lists(std::size_t row_length, std::size_t span, std::size_t k)
      : full_size(smaller(span, k)),
        row_size(row_length / span * full_size + smaller(row_length % span, k)) {}

  [[nodiscard]] constexpr std::size_t start(std::size_t list) const {
    return smaller(list * full_size, row_size);
  }
  [[nodiscard]] constexpr std::size_t size(std::size_t list) const {
    return start(list + 1) - start(list);
  }

 private:
  static constexpr std::size_t smaller(std::size_t a, std::size_t b) { return a < b ? a : b; }
};

/// How many keys of a sorted list go before `key`, by binary search.
template <typename Key>
__device__ std::size_t count_ahead(const Key* list, std::size_t size, Key key, bool list_wins_ties,
                                   bool increasing) {
  const auto code = row_sort::stable_code(key, increasing);
  std::size_t ahead = 0;
  while (ahead < size) {
    const std::size_t middle = (ahead + size) / 2;
    const auto other = row_sort::stable_code(list[middle], increasing);
    if (other < code || (other == code && list_wins_ties)) {
      ahead = middle + 1;
    } else {
      size = middle;
    }
  }
  return ahead;
}

/// A thread for each key. A key's rank in the merged list is its place in its own list, plus the
/// keys ahead of it in the other list, so no thread waits for another. In the first round the lists
/// are the single keys of the input, and `indices` is null.
template <typename Key>
__global__ void merge_and_prune(const Key* keys, const Index* indices, Lists from, Key* to_keys,
                                Index* to_indices, Lists to, std::size_t rows, bool increasing) {
  const std::size_t item = global_index();
  const std::size_t row = item / from.row_size;
  if (row >= rows) return;
  const std::size_t position = item % from.row_size;
  const std::size_t list = position / from.full_size;
  const std::size_t other = list ^ 1;

  // The list on the left has the lower indices. Letting it win ties makes the merge stable.
  const Key key = keys[item];
  const Key* const other_keys = keys + row * from.row_size + from.start(other);
  const std::size_t rank = position - from.start(list) +
                           count_ahead(other_keys, from.size(other), key, other < list, increasing);
  if (rank >= to.full_size) return;

  const std::size_t place = row * to.row_size + to.start(list / 2) + rank;
  to_keys[place] = key;
  to_indices[place] = indices == nullptr ? position : indices[item];
}

template <typename Key>
struct Survivors {
  Key* keys;
  Index* indices;
};

/// Rounds take turns to write two buffers. No round leaves more keys than the one before.
template <typename Key>
std::pair<Survivors<Key>, Survivors<Key>> lay_out_rounds(Rows rows, std::size_t k, Arena& scratch) {
  const auto take = [&](std::size_t span) {
    const std::size_t count = rows.count * Lists(rows.length, span, k).row_size;
    return Survivors<Key>{scratch.take<Key>(count), scratch.take<Index>(count)};
  };
  return {take(2), take(4)};
}

template <typename Key>
std::size_t pruning_scratch(const Job<Key>& job) {
  Arena scratch;
  lay_out_rounds<Key>(job.rows, job.k, scratch);
  return scratch.bytes();
}

template <typename Key>
void select_by_pruning(HipSample& gpu, Job<Key>& job) {
  Arena scratch(gpu.scratch());
  auto [next, spare] = lay_out_rounds<Key>(job.rows, job.k, scratch);
  const Key* keys = job.keys;
  const Index* indices = nullptr;

  for (std::size_t span = 1;; span *= 2) {
    const Lists from(job.rows.length, span, job.k);
    const Lists to(job.rows.length, 2 * span, job.k);
    const bool is_last = 2 * span >= job.rows.length;
    if (is_last) next = {job.top_keys, job.top_indices};
    gpu.launch(merge_and_prune<Key>, blocks_for(job.rows.count * from.row_size), default_block, 0,
               keys, indices, from, next.keys, next.indices, to, job.rows.count, job.increasing);
    if (is_last) return;
    keys = next.keys;
    indices = next.indices;
    std::swap(next, spare);
  }
}

}  // namespace hipladder::selection
