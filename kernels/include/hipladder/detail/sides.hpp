// A sort in scratch moves its items back and forth between two sides.
#pragma once

#include <hipladder/detail/arena.hpp>
#include <hipladder/detail/lists.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace hipladder::detail {

/// A bool would leave padding in a struct, which clang copies through scratch memory.
using Flag = unsigned;

/// The caller's arrays, or their copy in the scratch.
template <typename Memory>
struct Side {
  Memory memory;
  Flag is_callers;
  Flag is_unnumbered;  ///< The keys of an argsort have no indices yet.

  /// The same arrays, from the start of a part.
  [[nodiscard]] __device__ Side at(std::size_t start, std::size_t gap) const {
    return {memory.from(is_callers ? start + gap : start), is_callers, is_unnumbered};
  }
};

template <typename Key, typename Value>
void take_copy(Columns<Key, Value>& copy, std::size_t count, Arena& arena) {
  copy.keys = arena.take<Key>(count);
  if constexpr (Columns<Key, Value>::has_values) copy.values = arena.take<Value>(count);
}

/// The two arrays are neighbours, which the radix sort relies on.
template <typename Key>
void take_copy(IndexedColumns<Key>& copy, std::size_t count, Arena& arena) {
  copy = {arena.take<Key>(count), Integers::at(arena.take<std::uint32_t>(count))};
}

/// The caller's rows, and room for a packed copy.
template <typename Memory>
struct Sides {
  Side<Memory> from;
  Side<Memory> to;
  RowRange rows;

  void swap() {
    from.is_unnumbered = false;
    std::swap(from, to);
  }
};

template <typename Run, typename Memory>
Sides<Memory> sides_of(Run& run, Memory callers, PitchedRows rows, bool is_unnumbered) {
  Memory copy{};
  take_copy(copy, rows.count * rows.length, run.scratch);
  return {{callers, true, is_unnumbered}, {copy, false, false}, range_of(rows)};
}

}  // namespace hipladder::detail
