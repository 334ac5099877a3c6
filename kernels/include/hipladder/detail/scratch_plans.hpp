// The plans of the sorts of numbers that are given scratch. Their limits are an H100's.
#pragma once

#include <hipladder/detail/counting/counting_sort.hpp>
#include <hipladder/detail/in_place_plans.hpp>
#include <hipladder/detail/partition/partition.hpp>
#include <hipladder/detail/rank_merge.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

/// For words of so many bytes in a tile.
constexpr bool partition_pays(PitchedRows rows, std::size_t word_bytes, bool is_bare) {
  const std::size_t bytes = at_least(word_bytes, 4) * rows.length;
  const std::size_t one_block = word_bytes <= 8 ? 64 << 10 : 32 << 10;
  const std::size_t few_launches = is_bare && uses_hopper ? 1 << 20 : 256 << 10;
  return bytes > one_block && rows.length <= longest_partitioned_row &&
         rows.count * bytes > few_launches;
}

template <typename Run, typename Key, typename Value, typename Order>
void sort_by_partition(Run& run, Key* keys, Value* values, PitchedRows rows, Order /*order*/,
                       PartitionOptions options) {
  using Bits = BitsOf<Key>;
  using Rule = std::conditional_t<std::is_same_v<Value, NoValue>, ByCode<Bits>,
                                  ByCodeThenValue<Bits, StoredValue<Value>>>;
  const Columns<Bits, StoredValue<Value>> memory{reinterpret_cast<Bits*>(keys),
                                                 reinterpret_cast<StoredValue<Value>*>(values)};
  partition(run, sides_of(run, memory, rows, false),
            Rule{codec_for<Key>(OrderTraits<Key, Order>::ascends)}, options);
}

template <typename Run, typename Key, typename Value, typename Order>
void plan_sort_in_scratch(Run& run, Key* keys, Value* values, PitchedRows rows, Order order) {
  constexpr bool is_bare = std::is_same_v<Value, NoValue>;
  if constexpr (is_bare) {
    if (rank_merge_pays(rows)) {
      return rank_merge(run, reinterpret_cast<BitsOf<Key>*>(keys),
                        OrderTraits<Key, Order>::rule(order), rows);
    }
  }
  if (partition_pays(rows, sizeof(Item<Key, Value>), is_bare))
    return sort_by_partition(run, keys, values, rows, order, {});
  plan_sort(run, keys, values, rows, order);
}

/// Up to 16 bits of key share a word of 32 with the index of a row that fits a tile. That takes no
/// scratch, but it does take a kernel, which the calls in place are spared from compiling.
template <typename Key>
inline constexpr bool has_narrow_words = sizeof(Key) <= 2;

template <typename Bits>
using Narrow = ByCodeThenIndex<Bits, std::uint32_t>;

using NarrowTiles = Tiles<IndexedColumns<std::uint16_t>, Narrow<std::uint16_t>>;

template <typename Run, typename Key, typename Order>
void plan_argsort_in_scratch(Run& run, Key* keys, Integers indices, PitchedRows rows, Order order) {
  using Bits = BitsOf<Key>;
  using Rule = ByCodeThenIndex<Bits>;
  const Rule rule = OrderTraits<Key, Order>::stable_rule(order);
  const IndexedColumns<Bits> memory = indexed_for<Rule>(keys, indices);

  if constexpr (has_narrow_words<Key>) {
    // The Tiny tile is better for the shortest rows of a small job.
    const bool is_tiny = rows.length <= NarrowTiles::Tiny::size &&
                         rows.count * rows.length <= small_sort_bytes(gpu_family()) / 8;
    if (rows.length <= NarrowTiles::Large::size && !is_tiny)
      return sort_in_large_tiles(run, memory, Narrow<Bits>{rule}, rows);
  }
  const bool pays = sizeof(Key) <= 2 || partition_pays(rows, sizeof(typename Rule::Word), false);
  const bool fits_block = sizeof(Key) <= 4 && rows.length <= CountedRow::size;
  if (!pays || fits_block || rows.length > Rule::longest_row)
    return plan_argsort(run, keys, indices, rows, order);

  const bool counts = sizeof(Key) <= 2 || (rows.count == 1 && rows.length <= longest_counted_row);
  const auto sides = sides_of(run, memory, rows, true);
  PartitionOptions options{rows.length};
  if (counts) options.survey = counting_sort<Run, Bits>(run, sides, rule);
  // The host cannot know whether keys of 64 bits are narrow. So it launches both sorts, and the
  // kernels of the one that is not needed return at once.
  if constexpr (sizeof(Key) > 2) {
    if (!counts || sizeof(Key) == 8) partition(run, sides, rule, options);
  }
}

}  // namespace hipladder::detail
