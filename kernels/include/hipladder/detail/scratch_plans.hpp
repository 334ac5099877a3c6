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

/// The host cannot know whether two digits tell the keys apart. So it launches both sorts, and the
/// kernels of the one that is not needed return at once.
template <typename Run, typename Bits>
void partition_or_count(Run& run, Sides<IndexedColumns<Bits>> sides, ByCodeThenIndex<Bits> rule,
                        PartitionOptions options) {
  options.survey = survey_keys<Run, Bits>(run, sides.from.memory.keys, sides.rows.longest, rule);
  run.scratch.lend([&] { partition(run, sides, rule, options); });
  counting_sort<Run, Bits>(run, sides, rule, options.survey, 2);
}

template <typename Run, typename Key, typename Order>
void plan_argsort_in_scratch(Run& run, Key* keys, Integers indices, PitchedRows rows, Order order) {
  using Bits = BitsOf<Key>;
  using Rule = ByCodeThenIndex<Bits>;
  const Rule rule = OrderTraits<Key, Order>::stable_rule(order);
  const IndexedColumns<Bits> memory = indexed_for<Rule>(keys, indices);
  const std::size_t count = rows.count * rows.length;

  if (rows.length > at_most(Rule::longest_row, longest_partitioned_row))
    return plan_argsort(run, keys, indices, rows, order);
  if constexpr (has_narrow_words<Key>) {
    if (rows.length > NarrowTiles::Large::size)
      return counting_sort<Run, Bits>(run, sides_of(run, memory, rows, true), rule, nullptr, 2);
    // The Tiny tile is better for the shortest rows of a small job.
    if (rows.length > NarrowTiles::Tiny::size || count > small_sort_bytes(gpu_family()) / 8)
      return sort_in_large_tiles(run, memory, Narrow<Bits>{rule}, rows);
  } else if (partition_pays(rows, sizeof(typename Rule::Word), false)) {
    const auto sides = sides_of(run, memory, rows, true);
    // Only a long row has time to spare for a survey.
    const bool is_surveyed = rows.count == 1 && count * sizeof(Key) > 1 << 23;
    if constexpr (sizeof(Key) == 4) {
      // Here a partition would spend half of its time on samples, with most of the GPU idle.
      if (rows.count == 1 && count > 1 << 18 && count <= 1 << 22) {
        const Survey* const survey =
            is_surveyed ? survey_keys<Run, Bits>(run, memory.keys, count, rule) : nullptr;
        return counting_sort<Run, Bits>(run, sides, rule, survey, 4);
      }
    }
    if (is_surveyed) return partition_or_count(run, sides, rule, {rows.length});
    return partition(run, sides, rule, {rows.length});
  }
  plan_argsort(run, keys, indices, rows, order);
}

}  // namespace hipladder::detail
