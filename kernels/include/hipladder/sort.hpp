// Bitonic sorts of device memory. They allocate nothing, and never synchronise.
//
//   shape   a number of keys, Rows{count, length}, PitchedRows{count, length, pitch} or
//           Segments{count, offsets, longest}
//   order   Ascending{}, Descending{}, or any comparator that the device can call
//
// A bad argument returns hipErrorInvalidValue, and touches nothing.
#pragma once

#include <hipladder/detail/calls.hpp>
#include <hipladder/order.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder {

/// Sorts in place, and moves each value with its key. Deterministic, and not stable.
template <typename Key, typename Value, typename Shape, typename Order = Ascending>
hipError_t sort_pairs(Key* keys, Value* values, Shape shape, Order order = {},
                      hipStream_t stream = nullptr) {
  return detail::checked_sort(keys, values, shape, detail::NoScratch{}, order, stream);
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
  return detail::checked_argsort(keys, indices, shape, detail::NoScratch{}, order, stream);
}

/// With scratch, long rows of numbers are partitioned first, which is several times faster. A
/// comparator of your own ignores it.
template <typename Key, typename Value, typename Shape, typename Order = Ascending>
hipError_t sort_pairs(Key* keys, Value* values, Shape shape, Scratch scratch, Order order = {},
                      hipStream_t stream = nullptr) {
  return detail::checked_sort(keys, values, shape, scratch, order, stream);
}

template <typename Key, typename Shape, typename Order = Ascending>
hipError_t sort(Key* keys, Shape shape, Scratch scratch, Order order = {},
                hipStream_t stream = nullptr) {
  return sort_pairs(keys, static_cast<detail::NoValue*>(nullptr), shape, scratch, order, stream);
}

template <typename Key, typename Index, typename Shape, typename Order = Ascending>
hipError_t argsort(Key* keys, Index* indices, Shape shape, Scratch scratch, Order order = {},
                   hipStream_t stream = nullptr) {
  return detail::checked_argsort(keys, indices, shape, scratch, order, stream);
}

/// The scratch that `sort`, or with a Value `sort_pairs`, needs for this shape. It may be 0.
template <typename Key, typename Value = detail::NoValue, typename Shape>
std::size_t sort_scratch_bytes(Shape shape) {
  return detail::dry_sort<Key, Value>(shape, Scratch{nullptr, 0}, Ascending{}).scratch.bytes();
}

/// The same for `argsort`, with indices of either width.
template <typename Key, typename Shape>
std::size_t argsort_scratch_bytes(Shape shape) {
  return detail::dry_argsort<Key>(shape, Scratch{nullptr, 0}, Ascending{}).scratch.bytes();
}

/// The scratch that `top_k` needs for this shape and k, under any order. It may be 0.
template <typename Key, typename Shape>
std::size_t top_k_scratch_bytes(Shape shape, std::size_t k) {
  return detail::at_least(detail::dry_top_k<Key>(shape, k, Ascending{}).scratch.bytes(),
                          detail::dry_top_k<Key>(shape, k, detail::Greater{}).scratch.bytes());
}

/// Writes the first k keys of each list that `argsort` would give, and their indices, and leaves
/// `keys` untouched. Where a segment has fewer than k, the spare places get an index of all ones.
template <typename Key, typename Index, typename Shape, typename Order = Descending>
hipError_t top_k(const Key* keys, Shape shape, std::size_t k, Key* top_keys, Index* top_indices,
                 Scratch scratch, Order order = {}, hipStream_t stream = nullptr) {
  using namespace detail;
  if constexpr (can_go_to_device<Key, Index, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_top(lists, k)) return hipErrorInvalidValue;
    if (k == 0 || lists.count == 0) return hipSuccess;
    const bool can_read =
        !has_keys(shape, keys) || (is_usable(keys) && can_index<Index>(longest_of(lists)));
    if (is_usable(lists) && can_read && is_usable(top_keys, top_indices) &&
        is_enough(scratch, top_k_scratch_bytes<Key>(shape, k))) {
      const auto plan = [&](auto& run) {
        plan_top_k(run, keys, lists, k, top_keys, Integers::at(top_indices), order);
      };
      return RealRun(plan, scratch.pointer, stream).status;
    }
  }
  return hipErrorInvalidValue;
}

/// The same with scratch whose size is taken on trust.
template <typename Key, typename Index, typename Shape, typename Order = Descending>
hipError_t top_k(const Key* keys, Shape shape, std::size_t k, Key* top_keys, Index* top_indices,
                 void* scratch, Order order = {}, hipStream_t stream = nullptr) {
  return top_k(keys, shape, k, top_keys, top_indices, Scratch{scratch, SIZE_MAX}, order, stream);
}

/// The number of kernels that `sort` launches on the current device.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Order order = {}) {
  return detail::dry_sort<Key, detail::NoValue>(shape, detail::NoScratch{}, order).launches;
}

template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Scratch scratch, Order order = {}) {
  return detail::dry_sort<Key, detail::NoValue>(shape, scratch, order).launches;
}

/// The same for `argsort`.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t argsort_launch_count(Shape shape, Order order = {}) {
  return detail::dry_argsort<Key>(shape, detail::NoScratch{}, order).launches;
}

template <typename Key, typename Shape, typename Order = Ascending>
std::size_t argsort_launch_count(Shape shape, Scratch scratch, Order order = {}) {
  return detail::dry_argsort<Key>(shape, scratch, order).launches;
}

/// The same for `top_k`.
template <typename Key, typename Shape, typename Order = Descending>
std::size_t top_k_launch_count(Shape shape, std::size_t k, Order order = {}) {
  return detail::dry_top_k<Key>(shape, k, order).launches;
}

}  // namespace hipladder
