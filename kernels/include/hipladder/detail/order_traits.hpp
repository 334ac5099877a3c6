// From the caller's key type and order to the rule that implements them.
#pragma once

#include <hipladder/detail/rules.hpp>
#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/order.hpp>

#include <functional>
#include <type_traits>

namespace hipladder::detail {

struct Greater {
  template <typename Key>
  __device__ bool operator()(const Key& a, const Key& b) const {
    return a > b;
  }
};

template <typename Key, typename Order>
struct OrderTraits {
  static constexpr bool is_std_greater =
      std::is_same_v<Order, std::greater<Key>> || std::is_same_v<Order, std::greater<>>;
  static constexpr bool ascends = std::is_same_v<Order, Ascending> ||
                                  std::is_same_v<Order, std::less<Key>> ||
                                  std::is_same_v<Order, std::less<>>;
  static constexpr bool descends = std::is_same_v<Order, Descending> || is_std_greater;
  static constexpr bool has_codes = NumberFormat<Key>::is_number && (ascends || descends);

  /// The standard comparators are host code, so the device gets our own in their place.
  using Compare =
      std::conditional_t<ascends, Ascending,
                         std::conditional_t<has_codes, Descending,
                                            std::conditional_t<is_std_greater, Greater, Order>>>;

  using Rule = std::conditional_t<has_codes, ByCode<BitsOf<Key>>, ByComparator<Key, Compare>>;
  using StableRule = std::conditional_t<has_codes, ByCodeThenIndex<BitsOf<Key>>,
                                        ByComparatorThenIndex<Key, Compare>>;

  static constexpr Compare comparator([[maybe_unused]] const Order& order) {
    if constexpr (std::is_same_v<Compare, Order>) {
      return order;
    } else {
      return {};
    }
  }

  static constexpr Rule rule([[maybe_unused]] const Order& order) {
    if constexpr (has_codes) {
      return {codec_for<Key>(ascends)};
    } else {
      return {comparator(order)};
    }
  }

  static constexpr StableRule stable_rule([[maybe_unused]] const Order& order) {
    if constexpr (has_codes) {
      return {{tying_codec_for<Key>(ascends)}};
    } else {
      return {{comparator(order)}};
    }
  }
};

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

}  // namespace hipladder::detail
