// From the caller's types to a sort in scratch, where that beats the network alone.
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/detail/partition/partition.hpp>
#include <hipladder/detail/rank_merge.hpp>

#include <cstddef>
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

template <typename Key, typename Value>
std::size_t partitioned_sort_bytes(PitchedRows rows, Division division = {}) {
  return SortPartition<Key, Value>(rows, division).scratch_bytes();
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

}  // namespace hipladder::detail
