// Checks the caller's arguments, and turns a shape into the engine's terms.
#pragma once

#include <hipladder/detail/lists.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace hipladder::detail {

/// The most keys, or segments, in one call: more than any device holds.
inline constexpr std::size_t max_keys = std::size_t{1} << 38;

/// A negative count becomes one that is too large.
template <typename Count, typename = std::enable_if_t<std::is_integral_v<Count>>>
constexpr PitchedRows lists_of(Count count) {
  return {1, static_cast<std::size_t>(count), static_cast<std::size_t>(count)};
}

constexpr PitchedRows lists_of(Rows rows) { return {rows.count, rows.length, rows.length}; }
constexpr PitchedRows lists_of(PitchedRows rows) { return rows; }

inline SegmentRange lists_of(Segments segments) {
  const Integers offsets{const_cast<void*>(segments.offsets), segments.offset_bytes == 8};
  const std::size_t largest_offset = offsets.are_wide ? max_keys : UINT32_MAX;
  return {offsets, segments.count, 0, at_most(at_least(segments.longest, 1), largest_offset)};
}

constexpr std::size_t longest_of(PitchedRows rows) { return rows.length; }
constexpr std::size_t longest_of(const SegmentRange& segments) { return segments.longest; }

/// Whether a shape may hold keys. If `longest` is 0, only a null pointer proves that it has none.
template <typename Shape>
bool has_keys(Shape shape, [[maybe_unused]] const void* keys = nullptr) {
  if constexpr (std::is_same_v<Shape, Segments>) {
    return shape.count > 0 && (shape.longest > 0 || keys != nullptr);
  } else {
    return lists_of(shape).count > 0 && lists_of(shape).length > 0;
  }
}

inline bool is_usable(const void* pointer, std::size_t alignment) {
  return pointer != nullptr && reinterpret_cast<std::uintptr_t>(pointer) % alignment == 0;
}

template <typename T>
bool is_usable(const T* pointer) {
  return is_usable(pointer, alignof(T));
}

template <typename Key, typename Value>
bool is_usable(const Key* keys, const Value* values) {
  return is_usable(keys) && (std::is_same_v<Value, NoValue> || is_usable(values));
}

constexpr bool is_usable(PitchedRows rows) {
  return rows.length <= rows.pitch && (rows.pitch == 0 || rows.count <= max_keys / rows.pitch);
}

/// The part of `is_usable` that needs no pointer.
constexpr bool fits(PitchedRows rows) { return is_usable(rows); }
constexpr bool fits(const SegmentRange& segments) { return segments.count <= max_keys; }

/// Whether there can be a top k of these lists.
constexpr bool has_top(PitchedRows rows, std::size_t k) {
  return k <= rows.length && is_usable(rows);
}

constexpr bool has_top(const SegmentRange& segments, std::size_t k) {
  return is_usable(PitchedRows{segments.count, k, k});
}

constexpr bool is_enough(Scratch scratch, std::size_t bytes) {
  return bytes == 0 || (scratch.pointer != nullptr && scratch.bytes >= bytes);
}

inline bool is_usable(const SegmentRange& segments) {
  return fits(segments) && is_usable(segments.offsets.address, segments.offsets.are_wide ? 8 : 4);
}

template <typename Index>
constexpr bool can_index(std::size_t length) {
  static_assert(std::is_integral_v<Index> && (sizeof(Index) == 4 || sizeof(Index) == 8),
                "hipladder: indices are integers of 32 or 64 bits");
  return length - 1 <= static_cast<std::size_t>(std::numeric_limits<Index>::max());
}

}  // namespace hipladder::detail
