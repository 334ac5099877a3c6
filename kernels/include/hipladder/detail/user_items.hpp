// Between the engine's items and the keys and values that a user's kernel holds in registers.
#pragma once

#include <hipladder/detail/items.hpp>

#include <type_traits>

namespace hipladder::detail {

template <typename Traits, typename Value>
using UserItem = Item<typename Traits::Rule::Key, StoredValue<Value>>;

template <typename Item, typename Key, typename Value>
__device__ __forceinline__ Item to_item(const Key& key, [[maybe_unused]] const Value& value) {
  Item item{};
  item.key = __builtin_bit_cast(decltype(item.key), key);
  if constexpr (!std::is_same_v<Value, NoValue>)
    item.value = __builtin_bit_cast(WordsOf<Value>, value);
  return item;
}

template <typename Item, typename Key, typename Value>
__device__ __forceinline__ void from_item(const Item& item, Key& key,
                                          [[maybe_unused]] Value& value) {
  key = __builtin_bit_cast(Key, item.key);
  if constexpr (!std::is_same_v<Value, NoValue>) value = __builtin_bit_cast(Value, item.value);
}

/// With x varying fastest, as waves are formed.
__device__ __forceinline__ unsigned thread_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

}  // namespace hipladder::detail
