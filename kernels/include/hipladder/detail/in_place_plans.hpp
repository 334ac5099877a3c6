// The plans of the sorts that have no scratch, once the arguments are known to be good.
#pragma once

#include <hipladder/detail/arguments.hpp>
#include <hipladder/detail/bulky_sort.hpp>
#include <hipladder/detail/counting/one_block.hpp>
#include <hipladder/detail/order_traits.hpp>
#include <hipladder/detail/tiled_sort.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// The memory that a stable Rule sorts.
template <typename Rule>
using IndexedFor = IndexedColumns<typename Rule::Key>;

template <typename Rule, typename Key>
IndexedFor<Rule> indexed_for(Key* keys, Integers indices) {
  return {reinterpret_cast<typename Rule::Key*>(keys), indices};
}

/// `companions` are the values or indices that `memory` holds. Rows too long for a rule's indices
/// go pass by pass, as bulky items do.
template <typename Run, typename Memory, typename Rule, typename Key, typename Companions,
          typename Compare, typename Lists>
void sort_in_place(Run& run, [[maybe_unused]] Memory memory, [[maybe_unused]] Rule rule, Key* keys,
                   Companions companions, Compare compare, Lists lists) {
  constexpr bool has_indices = std::is_same_v<Companions, Integers>;
  std::size_t most_tiled = 0;
  if constexpr (!is_bulky<Memory, Rule>) {
    most_tiled = SIZE_MAX;
    if constexpr (has_indices) most_tiled = Rule::longest_row;
    tiled_sort(run, memory, rule, with_lengths(lists, 0, most_tiled));
  }
  if constexpr (is_bulky<Memory, Rule> || has_indices) {
    const Lists rest = with_lengths(lists, most_tiled, SIZE_MAX);
    if (rest.count > 0) bulky_sort(run, keys, companions, compare, range_of(rest));
  }
  if constexpr (std::is_same_v<Lists, SegmentRange>) {
    std::size_t sorted = lists.longest;
    if constexpr (!is_bulky<Memory, Rule>)
      sorted = at_least(sorted, Tiles<Memory, Rule>::Large::size);
    run(HIPLADDER_KERNEL(sort_by_one_block<Key, Companions, Compare>),
        {at_most(lists.count, most_job_blocks), one_block_threads}, keys, companions, compare,
        longer_than(lists, sorted));
  }
}

template <typename Run, typename Key, typename Value, typename Lists, typename Order>
void plan_sort(Run& run, Key* keys, Value* values, Lists lists, Order order) {
  using Traits = OrderTraits<Key, Order>;
  using Stored = typename Traits::Rule::Key;
  if (std::is_same_v<Lists, PitchedRows> && longest_of(lists) < 2) return;
  const Columns<Stored, StoredValue<Value>> memory{reinterpret_cast<Stored*>(keys),
                                                   reinterpret_cast<StoredValue<Value>*>(values)};
  sort_in_place(run, memory, Traits::rule(order), keys, values, Traits::comparator(order), lists);
}

template <typename Run, typename Key, typename Lists, typename Order>
void plan_argsort(Run& run, Key* keys, Integers indices, Lists lists, Order order) {
  using Traits = OrderTraits<Key, Order>;
  const auto memory = indexed_for<typename Traits::StableRule>(keys, indices);
  const auto rule = Traits::stable_rule(order);
  if constexpr (Traits::has_codes && sizeof(Key) <= 4 && std::is_same_v<Lists, PitchedRows>) {
    // The network shares a few rows out among more multiprocessors.
    if (lists.length > CountedRow::size / 2 && lists.length <= CountedRow::size &&
        (sizeof(Key) < 4 || lists.count >= 32))
      return count_each_row<Run, BitsOf<Key>>(run, memory, rule, lists);
  }
  sort_in_place(run, memory, rule, keys, indices, Traits::comparator(order), lists);
}

}  // namespace hipladder::detail
