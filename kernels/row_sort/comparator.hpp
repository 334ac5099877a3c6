#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/row_sort/job.hpp"
#include "kernels/row_sort/stable_code.hpp"

namespace hipladder::row_sort {

/// A comparator of the network, for positions `low` and `high`. `indices` may be null.
///
/// A network is not stable, but it need not be: once the index breaks every tie, there is only one
/// right order, which is the stable order.
template <typename Key>
__device__ void order_entries(Key* keys, Index* indices, std::size_t low, std::size_t high,
                              bool increasing) {
  if (indices == nullptr) return compare_exchange(keys[low], keys[high], increasing);

  const Key low_key = keys[low];
  const Key high_key = keys[high];
  const Index low_index = indices[low];
  const Index high_index = indices[high];
  const auto low_code = stable_code(low_key, increasing);
  const auto high_code = stable_code(high_key, increasing);
  if (low_code < high_code || (low_code == high_code && low_index < high_index)) return;

  keys[low] = high_key;
  keys[high] = low_key;
  indices[low] = high_index;
  indices[high] = low_index;
}

}  // namespace hipladder::row_sort
