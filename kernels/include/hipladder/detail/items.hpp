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

/// Neighbours in memory that move as one, in accesses of up to 16 bytes.
template <typename T, unsigned Count>
struct alignas(Count == 1 ? alignof(T) : alignment_for(Count * sizeof(T), 16)) Chunk {
  T elements[Count];
};

template <unsigned Count, typename T>
__host__ __device__ inline bool starts_chunk(const T* address) {
  return reinterpret_cast<std::uintptr_t>(address) % alignof(Chunk<T, Count>) == 0;
}

/// The caller's arrays of keys and values, seen as one array of items.
template <typename KeyType, typename ValueType>
struct Columns {
  using Key = KeyType;
  using Value = ValueType;
  using Item = detail::Item<Key, Value>;
  static constexpr bool has_values = !std::is_same_v<Value, NoValue>;

  Key* keys;
  Value* values;

  /// Whether Count items at `offset` are aligned to move as one chunk.
  template <unsigned Count>
  [[nodiscard]] __device__ bool aligned(std::size_t offset) const {
    return starts_chunk<Count>(keys + offset) &&
           (!has_values || starts_chunk<Count>(values + offset));
  }

  template <unsigned Count>
  __device__ __forceinline__ void load(std::size_t offset, Item* items) const {
    const auto key_chunk = *reinterpret_cast<const Chunk<Key, Count>*>(keys + offset);
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Count; ++i) items[i].key = key_chunk.elements[i];
    if constexpr (has_values) {
      const auto value_chunk = *reinterpret_cast<const Chunk<Value, Count>*>(values + offset);
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < Count; ++i) items[i].value = value_chunk.elements[i];
    }
  }

  template <unsigned Count>
  __device__ __forceinline__ void store(std::size_t offset, const Item* items) const {
    Chunk<Key, Count> key_chunk;
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Count; ++i) key_chunk.elements[i] = items[i].key;
    *reinterpret_cast<Chunk<Key, Count>*>(keys + offset) = key_chunk;
    if constexpr (has_values) {
      Chunk<Value, Count> value_chunk;
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < Count; ++i) value_chunk.elements[i] = items[i].value;
      *reinterpret_cast<Chunk<Value, Count>*>(values + offset) = value_chunk;
    }
  }
};

}  // namespace hipladder::detail
