// A memory shows the caller's arrays to the engine as one array of items:
//
//   aligned<Count>(offset)             whether Count items there can move as one chunk
//   load<Count, First>(place, items)   First is true in the first launch of a sort
//   store<Count>(place, items)
#pragma once

#include <hipladder/detail/items.hpp>
#include <hipladder/detail/spans.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

/// Neighbours in memory that move as one, in accesses of up to 16 bytes.
template <typename T, unsigned Count>
struct alignas(Count == 1 ? alignof(T) : alignment_for(Count * sizeof(T), 16)) Chunk {
  T elements[Count];
};

template <unsigned Count, typename T>
__device__ __forceinline__ bool starts_chunk(const T* address) {
  return reinterpret_cast<std::uintptr_t>(address) % alignof(Chunk<T, Count>) == 0;
}

/// Calls `put(i, element)` for each of Count elements at `address`.
template <unsigned Count, typename T, typename Put>
__device__ __forceinline__ void load_chunk(const T* address, Put put) {
  const Chunk<T, Count> chunk = *reinterpret_cast<const Chunk<T, Count>*>(address);
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < Count; ++i) put(i, chunk.elements[i]);
}

/// Stores `get(i)` in each of Count elements at `address`.
template <unsigned Count, typename T, typename Get>
__device__ __forceinline__ void store_chunk(T* address, Get get) {
  Chunk<T, Count> chunk;
  HIPLADDER_UNROLL
  for (unsigned i = 0; i < Count; ++i) chunk.elements[i] = static_cast<T>(get(i));
  store_wide(reinterpret_cast<Chunk<T, Count>*>(address), chunk);
}

/// Keys, and values unless Value is NoValue.
template <typename KeyType, typename Value>
struct Columns {
  using Key = KeyType;
  using Item = detail::Item<Key, Value>;
  static constexpr bool has_values = !std::is_same_v<Value, NoValue>;

  Key* keys;
  Value* values;

  [[nodiscard]] __device__ Columns from(std::size_t offset) const {
    return {keys + offset, has_values ? values + offset : nullptr};
  }

  template <unsigned Count>
  [[nodiscard]] __device__ bool aligned(std::size_t offset) const {
    return starts_chunk<Count>(keys + offset) &&
           (!has_values || starts_chunk<Count>(values + offset));
  }

  template <unsigned Count, bool First>
  __device__ __forceinline__ void load(Place place, Item* items) const {
    load_chunk<Count>(keys + place.offset, [&](unsigned i, Key key) { items[i].key = key; });
    if constexpr (has_values) {
      load_chunk<Count>(values + place.offset,
                        [&](unsigned i, Value value) { items[i].value = value; });
    }
  }

  template <unsigned Count>
  __device__ __forceinline__ void store(Place place, const Item* items) const {
    store_chunk<Count>(keys + place.offset, [&](unsigned i) { return items[i].key; });
    if constexpr (has_values) {
      store_chunk<Count>(values + place.offset, [&](unsigned i) { return items[i].value; });
    }
  }
};

/// Indices or offsets of either width, so that one kernel serves both.
struct Integers {
  void* address;
  bool are_wide;

  template <typename Integer>
  static Integers at(Integer* integers) {
    return {integers, sizeof(Integer) == sizeof(std::uint64_t)};
  }

  /// Returns `use(pointer)`, with a pointer of the right type.
  template <typename Use>
  __device__ __forceinline__ auto typed(Use use) const {
    return are_wide ? use(static_cast<std::uint64_t*>(address))
                    : use(static_cast<std::uint32_t*>(address));
  }

  [[nodiscard]] __device__ std::size_t get(std::size_t offset) const {
    return typed([&](auto* integers) -> std::size_t { return integers[offset]; });
  }

  __device__ void set(std::size_t offset, std::size_t value) const {
    typed([&](auto* integers) {
      store_chunk<1>(integers + offset, [&](unsigned) { return value; });
    });
  }
};

/// Keys and their indices, for argsort. The first launch numbers the keys itself.
template <typename KeyType>
struct IndexedColumns {
  using Key = KeyType;
  using Item = Indexed<Key>;

  Key* keys;
  Integers indices;

  [[nodiscard]] __device__ IndexedColumns from(std::size_t offset) const {
    return {keys + offset,
            {indices.typed([&](auto* all) -> void* { return all + offset; }), indices.are_wide}};
  }

  template <unsigned Count>
  [[nodiscard]] __device__ bool aligned(std::size_t offset) const {
    return starts_chunk<Count>(keys + offset) &&
           indices.typed([&](auto* integers) { return starts_chunk<Count>(integers + offset); });
  }

  template <unsigned Count, bool First>
  __device__ __forceinline__ void load(Place place, Item* items) const {
    load_chunk<Count>(keys + place.offset, [&](unsigned i, Key key) {
      items[i] = {key, static_cast<std::uint32_t>(place.column + i)};
    });
    if constexpr (!First) {
      indices.typed([&](auto* integers) {
        load_chunk<Count>(integers + place.offset, [&](unsigned i, auto index) {
          items[i].value = static_cast<std::uint32_t>(index);
        });
      });
    }
  }

  template <unsigned Count>
  __device__ __forceinline__ void store(Place place, const Item* items) const {
    store_chunk<Count>(keys + place.offset, [&](unsigned i) { return items[i].key; });
    indices.typed([&](auto* integers) {
      store_chunk<Count>(integers + place.offset, [&](unsigned i) { return items[i].value; });
    });
  }
};

/// Keys that have their indices from the start: the winners of a selection.
template <typename Key>
struct NumberedColumns : IndexedColumns<Key> {
  template <unsigned Count, bool First>
  __device__ __forceinline__ void load(Place place, Indexed<Key>* items) const {
    IndexedColumns<Key>::template load<Count, false>(place, items);
  }
};

/// For the top k of rows that fit in a tile: it loads a row, and stores only its first k elsewhere.
template <typename KeyType>
struct TopColumns {
  using Key = KeyType;
  using Item = Indexed<Key>;

  IndexedColumns<Key> input;
  IndexedColumns<Key> top;
  std::size_t k;

  template <unsigned Count>
  [[nodiscard]] __device__ bool aligned(std::size_t offset) const {
    return starts_chunk<Count>(input.keys + offset);
  }

  template <unsigned Count, bool First>
  __device__ __forceinline__ void load(Place place, Item* items) const {
    input.template load<Count, true>(place, items);
  }

  template <unsigned Count>
  __device__ __forceinline__ void store(Place place, const Item* items) const {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      place.offset = place.row * k + place.column + i;
      if (place.column + i < k) top.template store<1>(place, items + i);
    }
  }
};

}  // namespace hipladder::detail
