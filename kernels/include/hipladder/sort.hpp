// Bitonic sorts of device memory. They work in place, allocate nothing and never synchronise.
//
//   shape   a number of keys, or Rows{count, length}
//   order   Ascending{}, Descending{}, or any comparator that the device can call
//
// They are deterministic, and not stable. A bad argument returns hipErrorInvalidValue, and
// touches nothing.
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/order.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>

namespace hipladder {

template <typename Key, typename Shape, typename Order = Ascending>
hipError_t sort(Key* keys, Shape shape, Order order = {}, hipStream_t stream = nullptr) {
  detail::NoValue* const no_values = nullptr;
  return detail::sort_rows(keys, no_values, detail::as_rows(shape), order, stream);
}

/// Sorts the keys, and moves each value with its key.
template <typename Key, typename Value, typename Shape, typename Order = Ascending>
hipError_t sort_pairs(Key* keys, Value* values, Shape shape, Order order = {},
                      hipStream_t stream = nullptr) {
  return detail::sort_rows(keys, values, detail::as_rows(shape), order, stream);
}

/// The number of kernels that `sort` launches on the current device.
template <typename Key, typename Shape, typename Order = Ascending>
std::size_t sort_launch_count(Shape shape, Order order = {}) {
  using Engine = detail::Engine<Key, detail::NoValue, decltype(detail::device_order<Key>(order))>;
  const Rows rows = detail::as_rows(shape);
  return detail::needs_sorting(rows) ? Engine::launch_count(rows) : 0;
}

}  // namespace hipladder
