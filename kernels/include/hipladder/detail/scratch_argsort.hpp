// The ways of an argsort of numbers that is given scratch:
//
//   narrow words   up to 16 bits of key share 32 with the index of a row that fits a tile
//   counting       longer rows of those, and one row of up to a few million keys of 32 bits
//   partition      all other long rows
#pragma once

#include <hipladder/detail/counting/counting_sort.hpp>
#include <hipladder/detail/scratch_dispatch.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

/// Narrow words take no scratch, but they do take a kernel of their own, which the calls in place
/// are spared from compiling.
template <typename Key>
inline constexpr bool has_narrow_words = NumberFormat<Key>::is_number && sizeof(Key) <= 2;

template <typename Bits>
using Narrow = ByCodeThenIndex<Bits, std::uint32_t>;

using NarrowTiles = Tiles<IndexedColumns<std::uint16_t>, Narrow<std::uint16_t>>;

template <typename Key>
using ArgsortPartition = Partition<IndexedColumns<BitsOf<Key>>, ByCodeThenIndex<BitsOf<Key>>>;

enum class ArgsortRoute { in_place, narrow_words, counting, partition };

/// The limits are an H100's.
template <typename Key>
ArgsortRoute argsort_route(PitchedRows rows) {
  using Rule = ByCodeThenIndex<BitsOf<Key>>;
  if (!is_usable(rows) || !has_keys(rows) || rows.length > Rule::longest_row)
    return ArgsortRoute::in_place;
  const std::size_t keys = rows.count * rows.length;
  if (has_narrow_words<Key>) {
    if (rows.length > NarrowTiles::Large::size) return ArgsortRoute::counting;
    // The Tiny tile is better for the shortest rows of a small job.
    const bool is_tiny =
        rows.length <= NarrowTiles::Tiny::size && keys <= small_sort_bytes(gpu_family()) / 8;
    return is_tiny ? ArgsortRoute::in_place : ArgsortRoute::narrow_words;
  }
  if (!partition_pays(rows, sizeof(typename Rule::Word), false)) return ArgsortRoute::in_place;
  // Here a partition would spend half of its time on samples, with most of the GPU idle.
  const bool counts = sizeof(Key) == 4 && rows.count == 1 && keys > 1 << 18 && keys <= 1 << 22;
  return counts ? ArgsortRoute::counting : ArgsortRoute::partition;
}

template <typename Key>
std::size_t partitioned_argsort_bytes(PitchedRows rows, Division division = {}) {
  return ArgsortPartition<Key>(rows, division).scratch_bytes();
}

/// The scratch that a call asks for.
template <typename Key, typename Lists>
std::size_t argsort_bytes([[maybe_unused]] Lists lists) {
  if constexpr (NumberFormat<Key>::is_number && std::is_same_v<Lists, PitchedRows>) {
    const ArgsortRoute route = argsort_route<Key>(lists);
    if (route == ArgsortRoute::partition) return partitioned_argsort_bytes<Key>(lists);
    if constexpr (sizeof(Key) <= 4) {
      if (route == ArgsortRoute::counting) return CountingSort<BitsOf<Key>>(lists).scratch_bytes();
    }
  }
  return 0;
}

template <typename Key, typename Order>
hipError_t partitioned_argsort(Key* keys, Integers indices, PitchedRows rows, void* scratch,
                               Order order, hipStream_t stream, Division division = {}) {
  return ArgsortPartition<Key>(rows, division)
      .sort({{reinterpret_cast<BitsOf<Key>*>(keys), indices}, true, true},
            OrderTraits<Key, Order>::stable_rule(order), scratch, stream, rows.length);
}

/// For any route but `in_place`. Each type of key compiles only those that it can take.
template <typename Key, typename Order>
hipError_t argsort_in_scratch(Key* keys, Integers indices, PitchedRows rows, void* scratch,
                              Order order, hipStream_t stream) {
  using Bits = BitsOf<Key>;
  [[maybe_unused]] const IndexedColumns<Bits> memory{reinterpret_cast<Bits*>(keys), indices};
  [[maybe_unused]] const CodesWithTies<Bits> codes = OrderTraits<Key, Order>::stable_rule(order);
  if constexpr (sizeof(Key) <= 4) {
    if (argsort_route<Key>(rows) == ArgsortRoute::counting)
      return CountingSort<Bits>(rows).sort(memory, codes, scratch, stream);
  }
  if constexpr (has_narrow_words<Key>) {
    return sort_in_large_tiles(memory, Narrow<Bits>{codes}, rows, stream);
  } else {
    return partitioned_argsort(keys, indices, rows, scratch, order, stream);
  }
}

}  // namespace hipladder::detail
