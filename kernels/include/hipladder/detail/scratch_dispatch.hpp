// From the caller's types to a sort in scratch, where that beats the network alone.
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/detail/partition/partition.hpp>
#include <hipladder/detail/rank_merge.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

template <typename Key, typename Value>
inline constexpr bool can_partition = NumberFormat<Key>::is_number &&
                                      sizeof(Key) + sizeof(Value) <= largest_partitioned_item;

/// False for types that no call takes, so that the call in place can say why.
template <typename Key, typename Value, typename Shape, typename Order>
constexpr bool may_partition() {
  return can_partition<Key, Value> && OrderTraits<Key, Order>::has_codes &&
         !std::is_same_v<Shape, Segments> && std::is_trivially_copyable_v<Value> &&
         !std::is_const_v<Key> && !std::is_const_v<Value>;
}

template <typename Key, typename Value>
using WordRule = std::conditional_t<std::is_same_v<Value, NoValue>, ByCode<BitsOf<Key>>,
                                    ByCodeThenValue<BitsOf<Key>, StoredValue<Value>>>;

template <typename Key, typename Value>
using SortPartition = Partition<Columns<BitsOf<Key>, StoredValue<Value>>, WordRule<Key, Value>>;

template <typename Key>
using ArgsortPartition = Partition<IndexedColumns<BitsOf<Key>>, ByCodeThenIndex<BitsOf<Key>>>;

/// Whether a partition pays, for words of so many bytes in a tile. The limits are an H100's.
constexpr bool partition_pays(PitchedRows rows, std::size_t word_bytes, bool is_bare) {
  const std::size_t bytes = at_least(word_bytes, 4) * rows.length;
  const std::size_t one_block = word_bytes <= 8 ? 64 << 10 : 32 << 10;
  const std::size_t few_launches = is_bare && uses_hopper ? 1 << 20 : 256 << 10;
  return is_usable(rows) && bytes > one_block && rows.length <= longest_partitioned_row &&
         rows.count * bytes > few_launches;
}

template <typename Value>
constexpr bool merges_by_rank(PitchedRows rows) {
  return std::is_same_v<Value, NoValue> && is_usable(rows) && has_keys(rows) &&
         rank_merge_pays(rows);
}

/// Up to 16 bits of key and a short row's index fit a word of half the usual size. That takes no
/// scratch, but it does take kernels of its own, which only the calls with scratch pay to compile.
template <typename Key>
struct NarrowArgsort {
  static constexpr bool is_possible = sizeof(Key) <= 2;
  using Rule = ByCodeThenIndex<BitsOf<Key>, std::uint32_t>;

  /// Where one block holds a row. The Tiny tile is better for the shortest rows of a small job.
  static bool pays([[maybe_unused]] PitchedRows rows) {
    if constexpr (is_possible) {
      using Choice = Tiles<IndexedFor<Rule>, Rule>;
      const bool is_small = rows.count * rows.length <= small_sort_bytes(gpu_family()) / 8;
      return is_usable(rows) && has_keys(rows) && rows.length <= 2 * Choice::Large::size &&
             !(is_small && rows.length <= Choice::Tiny::size);
    }
    return false;
  }

  static hipError_t sort(Key* keys, Integers indices, PitchedRows rows,
                         CodesWithTies<BitsOf<Key>> codes, hipStream_t stream) {
    using Choice = Tiles<IndexedFor<Rule>, Rule>;
    using Large = typename Choice::Large;
    const IndexedFor<Rule> memory = indexed_for<Rule>(keys, indices);
    if (rows.length > Large::size)
      return sort_rows_with<typename Choice::Huge>(memory, Rule{codes}, rows, stream);
    return launch_sort<Large>(memory, Rule{codes}, RowGrid<Large>(rows, Plan<Large>::first()),
                              stream);
  }
};

template <typename Key, typename Value>
std::size_t partitioned_sort_bytes(PitchedRows rows, Division division = {}) {
  return SortPartition<Key, Value>(rows, division).scratch_bytes();
}

template <typename Key>
std::size_t partitioned_argsort_bytes(PitchedRows rows, Division division = {}) {
  return ArgsortPartition<Key>(rows, division).scratch_bytes();
}

/// The scratch that a call asks for, which is 0 where it sorts in place.
template <typename Key, typename Value, typename Lists>
std::size_t sort_bytes([[maybe_unused]] Lists lists) {
  if constexpr (can_partition<Key, Value> && std::is_same_v<Lists, PitchedRows>) {
    if (merges_by_rank<Value>(lists)) return rank_merge_bytes<BitsOf<Key>>(lists);
    if (partition_pays(lists, sizeof(Item<Key, Value>), std::is_same_v<Value, NoValue>)) {
      return partitioned_sort_bytes<Key, Value>(lists);
    }
  }
  return 0;
}

template <typename Key, typename Lists>
std::size_t argsort_bytes([[maybe_unused]] Lists lists) {
  if constexpr (NumberFormat<Key>::is_number && std::is_same_v<Lists, PitchedRows>) {
    if (partition_pays(lists, sizeof(typename ArgsortPartition<Key>::Word), false) &&
        lists.length <= ByCodeThenIndex<BitsOf<Key>>::longest_row &&
        !NarrowArgsort<Key>::pays(lists)) {
      return partitioned_argsort_bytes<Key>(lists);
    }
  }
  return 0;
}

template <typename Key, typename Value, typename Order>
hipError_t partitioned_sort(Key* keys, Value* values, PitchedRows rows, void* scratch,
                            Order /*order*/, hipStream_t stream, Division division = {}) {
  return SortPartition<Key, Value>(rows, division)
      .sort({{reinterpret_cast<BitsOf<Key>*>(keys), reinterpret_cast<StoredValue<Value>*>(values)},
             true,
             false},
            {codec_for<Key>(OrderTraits<Key, Order>::ascends)}, scratch, stream, rows.length);
}

/// For rows that `sort_bytes` asks scratch for.
template <typename Key, typename Value, typename Order>
hipError_t sort_in_scratch(Key* keys, Value* values, PitchedRows rows, void* scratch, Order order,
                           hipStream_t stream) {
  if constexpr (std::is_same_v<Value, NoValue>) {
    if (merges_by_rank<Value>(rows)) {
      return rank_merge(reinterpret_cast<BitsOf<Key>*>(keys), OrderTraits<Key, Order>::rule(order),
                        rows, scratch, stream);
    }
  }
  return partitioned_sort(keys, values, rows, scratch, order, stream);
}

template <typename Key>
std::size_t count_launches_in_scratch(PitchedRows rows) {
  return merges_by_rank<NoValue>(rows) ? 2 : SortPartition<Key, NoValue>(rows).launches();
}

template <typename Key, typename Order>
hipError_t partitioned_argsort(Key* keys, Integers indices, PitchedRows rows, void* scratch,
                               Order order, hipStream_t stream, Division division = {}) {
  return ArgsortPartition<Key>(rows, division)
      .sort({{reinterpret_cast<BitsOf<Key>*>(keys), indices}, true, true},
            OrderTraits<Key, Order>::stable_rule(order), scratch, stream, rows.length);
}

}  // namespace hipladder::detail
