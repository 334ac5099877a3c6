// Bitonic sorts of device memory. They allocate nothing, and never synchronise.
//
//   shape   a number of keys, Rows{count, length} or Segments{count, offsets, longest}
//   order   Ascending{}, Descending{}, or any comparator that the device can call
//
// A bad argument returns hipErrorInvalidValue, and touches nothing.
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/detail/top_k.hpp>
#include <hipladder/order.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <type_traits>

namespace hipladder {

/// Sorts in place, and moves each value with its key. Deterministic, and not stable.
template <typename Key, typename Value, typename Shape, typename Order = Ascending>
hipError_t sort_pairs(Key* keys, Value* values, Shape shape, Order order = {},
                      hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (can_go_to_device<Key, Value, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_keys(lists)) return hipSuccess;
    if (is_usable(lists) && is_usable(keys) &&
        (std::is_same_v<Value, NoValue> || is_usable(values))) {
      return sort_lists(keys, values, lists, order, stream);
    }
  }
  return hipErrorInvalidValue;
}

/// Sorts in place. Deterministic, and not stable.
template <typename Key, typename Shape, typename Order = Ascending>
hipError_t sort(Key* keys, Shape shape, Order order = {}, hipStream_t stream = nullptr) {
  return sort_pairs(keys, static_cast<detail::NoValue*>(nullptr), shape, order, stream);
}

/// Sorts the keys in place, and writes where in its row each came from. Stable: among keys that
/// tie, the lower index comes first.
template <typename Key, typename Index, typename Shape, typename Order = Ascending>
hipError_t argsort(Key* keys, Index* indices, Shape shape, Order order = {},
                   hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (can_go_to_device<Key, Index, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_keys(lists)) return hipSuccess;
    if (is_usable(lists) && is_usable(keys) && is_usable(indices) &&
        can_index<Index>(longest_of(lists))) {
      return argsort_lists(keys, Integers::at(indices), lists, order, stream);
    }
  }
  return hipErrorInvalidValue;
}

/// The scratch memory that `top_k` needs for this shape and k, under any order. It may be 0.
template <typename Key, typename Shape>
std::size_t top_k_scratch_bytes(Shape shape, std::size_t k) {
  const Rows rows = detail::lists_of(shape);
  if (rows.count == 0 || k == 0 || k > rows.length || !detail::is_usable(rows)) return 0;
  return detail::TopKPlan<std::remove_const_t<Key>>::scratch_bytes(rows, k);
}

/// Writes the first k keys of each row that `argsort` would give, and their indices, and leaves
/// `keys` untouched. `shape` is a number of keys, or Rows.
template <typename Key, typename Index, typename Shape, typename Order = Descending>
hipError_t top_k(const Key* keys, Shape shape, std::size_t k, Key* top_keys, Index* top_indices,
                 void* scratch, Order order = {}, hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (can_go_to_device<Key, Index, Order>()) {
    const Rows rows = lists_of(shape);
    if (k > rows.length || !is_usable(rows)) return hipErrorInvalidValue;
    if (k == 0 || rows.count == 0) return hipSuccess;
    const bool has_scratch = scratch != nullptr || top_k_scratch_bytes<Key>(rows, k) == 0;
    if (is_usable(keys) && is_usable(top_keys) && is_usable(top_indices) && has_scratch &&
        can_index<Index>(rows.length)) {
      return top_k_of_rows(keys, rows, k, top_keys, Integers::at(top_indices), scratch, order,
                           stream);
    }
  }
  return hipErrorInvalidValue;
}

/// The number of kernels that `sort` launches on the current device, for a number of keys or Rows.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Order /*order*/ = {}) {
  return detail::count_launches<Key, Order>(detail::lists_of(shape));
}

/// The same for `argsort`.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t argsort_launch_count(Shape shape, Order /*order*/ = {}) {
  return detail::count_argsort_launches<Key, Order>(detail::lists_of(shape));
}

/// The same for `top_k`.
template <typename Key, typename Shape, typename Order = Descending>
std::size_t top_k_launch_count(Shape shape, std::size_t k, Order /*order*/ = {}) {
  const Rows rows = detail::lists_of(shape);
  if (rows.count == 0 || k == 0 || k > rows.length || !detail::is_usable(rows)) return 0;
  return detail::count_top_k_launches<Key, Order>(rows, k);
}

}  // namespace hipladder
