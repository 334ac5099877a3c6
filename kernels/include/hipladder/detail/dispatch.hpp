// From the caller's types to the engine's: checks the arguments, and picks a rule and a tile.
#pragma once

#include <hipladder/detail/bulky_sort.hpp>
#include <hipladder/detail/rules.hpp>
#include <hipladder/detail/tile_table.hpp>
#include <hipladder/detail/tiled_sort.hpp>
#include <hipladder/order.hpp>
#include <hipladder/shape.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>

namespace hipladder::detail {

struct Greater {
  template <typename Key>
  __device__ bool operator()(const Key& a, const Key& b) const {
    return a > b;
  }
};

/// The standard comparators are host code, so the device gets our own in their place.
template <typename Key, typename Order>
auto device_order(Order order) {
  if constexpr (std::is_same_v<Order, std::less<Key>> || std::is_same_v<Order, std::less<>>) {
    return Ascending{};
  } else if constexpr (std::is_same_v<Order, std::greater<Key>> ||
                       std::is_same_v<Order, std::greater<>>) {
    return std::conditional_t<NumberFormat<Key>::is_number, Descending, Greater>{};
  } else {
    return order;
  }
}

/// How the engine sorts Key under a device Order, with a Value that is already in words.
template <typename Key, typename Value, typename Order>
struct Engine {
  static constexpr bool sorts_codes =
      NumberFormat<Key>::is_number &&
      (std::is_same_v<Order, Ascending> || std::is_same_v<Order, Descending>);
  using StoredKey = std::conditional_t<sorts_codes, BitsOf<Key>, WordsOf<Key>>;
  using Memory = Columns<StoredKey, Value>;
  using Item = typename Memory::Item;
  static constexpr bool is_bulky = sizeof(Item) > largest_tiled_item;

  static auto rule([[maybe_unused]] Order order) {
    if constexpr (sorts_codes) {
      return ByCode<StoredKey>{codec_for<Key>(std::is_same_v<Order, Ascending>)};
    } else {
      return ByComparator<Key, Order>{order};
    }
  }

  static hipError_t sort(Key* keys, Value* values, Rows rows, Order order, hipStream_t stream) {
    if constexpr (is_bulky) {
      return bulky_sort(keys, values, order, rows, stream);
    } else {
      const Memory memory{reinterpret_cast<StoredKey*>(keys), values};
      return with_tile_shape<Item, sorts_codes>(rows, [&](auto shape) {
        return tiled_sort<decltype(shape)>(memory, rule(order), rows, stream);
      });
    }
  }

  static std::size_t launch_count(Rows rows) {
    std::size_t launches = 0;
    const auto count = [&](auto /*launch*/) { ++launches; };
    if constexpr (is_bulky) {
      network::for_each_pass(network::stage_count(rows.length), count);
    } else {
      with_tile_shape<Item, sorts_codes>(
          rows, [&](auto shape) { for_each_tile_launch<decltype(shape)>(rows.length, count); });
    }
    return launches;
  }
};

constexpr Rows as_rows(Rows rows) { return rows; }

/// A negative count becomes one that is too large.
template <typename Count, typename = std::enable_if_t<std::is_integral_v<Count>>>
constexpr Rows as_rows(Count count) {
  return {1, static_cast<std::size_t>(count)};
}

constexpr bool has_keys(Rows rows) { return rows.count > 0 && rows.length > 0; }
constexpr bool needs_sorting(Rows rows) { return rows.count > 0 && rows.length > 1; }

/// Far more than any device holds, and little enough that no count of blocks overflows.
inline constexpr std::size_t max_keys = std::size_t{1} << 38;

constexpr bool is_too_large(Rows rows) {
  return has_keys(rows) && rows.count > max_keys / rows.length;
}

template <typename T>
bool is_usable(const T* pointer) {
  return pointer != nullptr && reinterpret_cast<std::uintptr_t>(pointer) % alignof(T) == 0;
}

/// Says in one line what is wrong with a type, where the engine would take pages.
template <typename Key, typename Value, typename Order>
constexpr bool can_go_to_device() {
  constexpr bool copyable =
      std::is_trivially_copyable_v<Key> && std::is_trivially_copyable_v<Value>;
  constexpr bool writable = !std::is_const_v<Key> && !std::is_const_v<Value>;
  constexpr bool callable = std::is_class_v<Order>;
  static_assert(copyable, "hipladder: only trivially copyable types can go to a device");
  static_assert(writable, "hipladder: the sorts work in place, so their arrays cannot be const");
  static_assert(callable, "hipladder: the order must be a functor or a device lambda");
  return copyable && writable && callable;
}

template <typename Key, typename Value, typename Order>
hipError_t sort_rows(Key* keys, Value* values, Rows rows, Order order, hipStream_t stream) {
  if constexpr (can_go_to_device<Key, Value, Order>()) {
    constexpr bool has_values = !std::is_same_v<Value, NoValue>;
    if (!has_keys(rows)) return hipSuccess;
    if (is_too_large(rows) || !is_usable(keys) || (has_values && !is_usable(values))) {
      return hipErrorInvalidValue;
    }
    if (!needs_sorting(rows)) return hipSuccess;

    using StoredValue = std::conditional_t<has_values, WordsOf<Value>, NoValue>;
    auto on_device = device_order<Key>(order);
    return Engine<Key, StoredValue, decltype(on_device)>::sort(
        keys, reinterpret_cast<StoredValue*>(values), rows, on_device, stream);
  } else {
    return hipErrorInvalidValue;
  }
}

}  // namespace hipladder::detail
