// Bitonic sorts of device memory. They allocate nothing, and never synchronise.
//
//   shape   a number of keys, Rows{count, length}, PitchedRows{count, length, pitch} or
//           Segments{count, offsets, longest}
//   order   Ascending{}, Descending{}, or any comparator that the device can call
//
// A bad argument returns hipErrorInvalidValue, and touches nothing.
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/detail/segment_top_k.hpp>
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
    if (is_usable(lists) && is_usable(keys, values)) {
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
    if (is_usable(lists) && is_usable(keys, indices) && can_index<Index>(longest_of(lists))) {
      return argsort_lists(keys, Integers::at(indices), lists, order, stream);
    }
  }
  return hipErrorInvalidValue;
}

/// The scratch that `sort`, or with a Value `sort_pairs`, needs for this shape. It may be 0.
template <typename Key, typename Value = detail::NoValue, typename Shape>
std::size_t sort_scratch_bytes(Shape shape) {
  return detail::sort_bytes<std::remove_const_t<Key>, Value>(detail::lists_of(shape));
}

/// The same for `argsort`, with indices of either width.
template <typename Key, typename Shape>
std::size_t argsort_scratch_bytes(Shape shape) {
  return detail::argsort_bytes<std::remove_const_t<Key>>(detail::lists_of(shape));
}

/// With scratch, long rows of numbers are partitioned first, which is several times faster. A
/// comparator of your own ignores it.
template <typename Key, typename Value, typename Shape, typename Order = Ascending>
hipError_t sort_pairs(Key* keys, Value* values, Shape shape, [[maybe_unused]] Scratch scratch,
                      Order order = {}, hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (may_partition<Key, Value, Shape, Order>()) {
    const PitchedRows rows = lists_of(shape);
    if (const std::size_t bytes = sort_bytes<Key, Value>(rows); bytes > 0) {
      return is_enough(scratch, bytes) && is_usable(keys, values)
                 ? sort_in_scratch(keys, values, rows, scratch.pointer, order, stream)
                 : hipErrorInvalidValue;
    }
  }
  return sort_pairs(keys, values, shape, order, stream);
}

template <typename Key, typename Shape, typename Order = Ascending>
hipError_t sort(Key* keys, Shape shape, Scratch scratch, Order order = {},
                hipStream_t stream = nullptr) {
  return sort_pairs(keys, static_cast<detail::NoValue*>(nullptr), shape, scratch, order, stream);
}

template <typename Key, typename Index, typename Shape, typename Order = Ascending>
hipError_t argsort(Key* keys, Index* indices, Shape shape, [[maybe_unused]] Scratch scratch,
                   Order order = {}, hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (may_partition<Key, Index, Shape, Order>()) {
    const PitchedRows rows = lists_of(shape);
    if (argsort_route<Key>(rows) != ArgsortRoute::in_place) {
      const std::size_t bytes = argsort_bytes<Key>(rows);
      return is_enough(scratch, bytes) && is_usable(keys, indices) && can_index<Index>(rows.length)
                 ? argsort_in_scratch(keys, Integers::at(indices), rows, scratch.pointer, order,
                                      stream)
                 : hipErrorInvalidValue;
    }
  }
  return argsort(keys, indices, shape, order, stream);
}

/// The scratch memory that `top_k` needs for this shape and k, under any order. It may be 0.
template <typename Key, typename Shape>
std::size_t top_k_scratch_bytes(Shape shape, std::size_t k) {
  const auto lists = detail::lists_of(shape);
  if (lists.count == 0 || k == 0 || !detail::has_top(lists, k)) return 0;
  return detail::top_k_bytes<std::remove_const_t<Key>>(lists, k);
}

/// Writes the first k keys of each list that `argsort` would give, and their indices, and leaves
/// `keys` untouched. Where a segment has fewer than k, the spare places get an index of all ones.
template <typename Key, typename Index, typename Shape, typename Order = Descending>
hipError_t top_k(const Key* keys, Shape shape, std::size_t k, Key* top_keys, Index* top_indices,
                 void* scratch, Order order = {}, hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (can_go_to_device<Key, Index, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_top(lists, k)) return hipErrorInvalidValue;
    if (k == 0 || lists.count == 0) return hipSuccess;
    const bool has_scratch = scratch != nullptr || top_k_bytes<Key>(lists, k) == 0;
    const bool can_read =
        !has_keys(lists) || (is_usable(keys) && can_index<Index>(longest_of(lists)));
    if (is_usable(lists) && can_read && is_usable(top_keys, top_indices) && has_scratch) {
      return top_k_of(keys, lists, k, top_keys, Integers::at(top_indices), scratch, order, stream);
    }
  }
  return hipErrorInvalidValue;
}

/// The number of kernels that `sort` launches on the current device, for any shape but Segments.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Order /*order*/ = {}) {
  return detail::count_launches<Key, Order>(detail::lists_of(shape));
}

template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Scratch /*scratch*/, Order order = {}) {
  using namespace detail;
  if constexpr (OrderTraits<Key, Order>::has_codes) {
    if (sort_scratch_bytes<Key>(shape) > 0) return count_launches_in_scratch<Key>(lists_of(shape));
  }
  return sort_launch_count<Key>(shape, order);
}

/// The same for `argsort`.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t argsort_launch_count(Shape shape, Order /*order*/ = {}) {
  return detail::count_argsort_launches<Key, Order>(detail::lists_of(shape));
}

template <typename Key, typename Shape, typename Order = Ascending>
std::size_t argsort_launch_count(Shape shape, Scratch /*scratch*/, Order order = {}) {
  using namespace detail;
  if constexpr (OrderTraits<Key, Order>::has_codes) {
    const PitchedRows rows = lists_of(shape);
    const ArgsortRoute route = argsort_route<Key>(rows);
    if (route == ArgsortRoute::narrow_words) return 1;
    if (route == ArgsortRoute::counting) return CountingSort<BitsOf<Key>>::launches();
    if (route == ArgsortRoute::partition) return ArgsortPartition<Key>(rows).launches();
  }
  return argsort_launch_count<Key>(shape, order);
}

/// The same for `top_k`.
template <typename Key, typename Shape, typename Order = Descending>
std::size_t top_k_launch_count(Shape shape, std::size_t k, Order /*order*/ = {}) {
  const PitchedRows rows = detail::lists_of(shape);
  if (rows.count == 0 || k == 0 || !detail::has_top(rows, k)) return 0;
  return detail::count_top_k_launches<Key, Order>(rows, k);
}

}  // namespace hipladder
