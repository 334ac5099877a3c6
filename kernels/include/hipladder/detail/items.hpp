// What the engine moves: a key with an optional value, as plain words.
#pragma once

#include <hipladder/order.hpp>
#include <hipladder/platform.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

/// The largest power of two that divides `bytes`, up to `limit`.
constexpr std::size_t alignment_for(std::size_t bytes, std::size_t limit) {
  const std::size_t power = bytes & (0 - bytes);
  return power < limit ? power : limit;
}

/// The bytes of a trivially copyable type. Unlike the type, they can always be constructed and
/// assigned, and all types of one size and alignment share their kernels.
template <typename Word, std::size_t Count>
struct Words {
  Word words[Count];
};

template <typename T, typename Word = UnsignedOfSize<alignment_for(alignof(T), 8)>>
using WordsOf = Words<Word, sizeof(T) / sizeof(Word)>;

/// With the first word highest. Written with a branch, it takes nvcc 10 instructions and not 6.
template <typename Word, std::size_t Count>
__device__ __forceinline__ bool is_less(const Words<Word, Count>& a, const Words<Word, Count>& b) {
  bool less = false;
  HIPLADDER_UNROLL
  for (std::size_t i = Count; i-- > 0;)
    less = (a.words[i] < b.words[i]) | ((a.words[i] == b.words[i]) & less);
  return less;
}

struct NoValue {};

template <typename Key, typename Value>
struct Item {
  Key key;
  Value value;
};

template <typename Key>
struct Item<Key, NoValue> {
  Key key;
};

/// An assignment would also copy the padding between the two, which clang keeps in scratch memory.
template <typename Key, typename Value>
__device__ __forceinline__ void copy_item(Item<Key, Value>& to, const Item<Key, Value>& from) {
  to.key = from.key;
  if constexpr (!std::is_same_v<Value, NoValue>) to.value = from.value;
}

/// Swaps by selects, word by word: a branch would diverge, and a select between whole structs
/// would take their addresses and so move them out of registers.
template <typename Word, typename = std::enable_if_t<std::is_integral_v<Word>>>
__device__ __forceinline__ void swap_if(bool swaps, Word& a, Word& b) {
  const Word first = swaps ? b : a;
  b = swaps ? a : b;
  a = first;
}

template <typename Word, std::size_t Count>
__device__ __forceinline__ void swap_if(bool swaps, Words<Word, Count>& a, Words<Word, Count>& b) {
  HIPLADDER_UNROLL
  for (std::size_t i = 0; i < Count; ++i) swap_if(swaps, a.words[i], b.words[i]);
}

template <typename Key, typename Value>
__device__ __forceinline__ void swap_if(bool swaps, Item<Key, Value>& a, Item<Key, Value>& b) {
  swap_if(swaps, a.key, b.key);
  if constexpr (!std::is_same_v<Value, NoValue>) swap_if(swaps, a.value, b.value);
}

/// A key and its index within its row.
template <typename Key>
using Indexed = Item<Key, std::uint32_t>;

template <typename Value>
using StoredValue = std::conditional_t<std::is_same_v<Value, NoValue>, NoValue, WordsOf<Value>>;

}  // namespace hipladder::detail
