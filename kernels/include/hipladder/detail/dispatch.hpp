// From the caller's types to the engine's, once the arguments are known to be good.
#pragma once

#include <hipladder/detail/arguments.hpp>
#include <hipladder/detail/bulky_sort.hpp>
#include <hipladder/detail/order_traits.hpp>
#include <hipladder/detail/tiled_sort.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

template <typename Key, typename Value, typename Lists, typename Order>
hipError_t sort_lists(Key* keys, Value* values, Lists lists, Order order, hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  using Rule = typename Traits::Rule;
  using Memory = Columns<typename Rule::Key, StoredValue<Value>>;

  if (longest_of(lists) < 2) return hipSuccess;
  if constexpr (is_bulky<Memory, Rule>) {
    return bulky_sort(keys, values, Traits::comparator(order), range_of(lists), stream);
  } else {
    const Memory memory{reinterpret_cast<typename Rule::Key*>(keys),
                        reinterpret_cast<StoredValue<Value>*>(values)};
    return tiled_sort(memory, Traits::rule(order), lists, stream);
  }
}

template <typename Key, typename Order>
std::size_t count_launches(PitchedRows rows) {
  using Rule = typename OrderTraits<Key, Order>::Rule;
  using Memory = Columns<typename Rule::Key, NoValue>;

  if (rows.count == 0 || rows.length < 2) return 0;
  if constexpr (is_bulky<Memory, Rule>) {
    return bulky_pass_count(rows.length);
  } else {
    return with_tiling<Memory, Rule>(
        rows, [&](auto tiling) { return launch_count<decltype(tiling)>(rows.length); });
  }
}

/// The memory that a stable Rule sorts.
template <typename Rule>
using IndexedFor = IndexedColumns<typename Rule::Key>;

template <typename Rule, typename Key>
IndexedFor<Rule> indexed_for(Key* keys, Integers indices) {
  return {reinterpret_cast<typename Rule::Key*>(keys), indices};
}

template <typename Key, typename Lists, typename Order>
hipError_t argsort_lists(Key* keys, Integers indices, Lists lists, Order order,
                         hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  using Rule = typename Traits::StableRule;

  // Rows too long for the rule's indices go the slow way, with bulky keys.
  constexpr bool is_tiled = !is_bulky<IndexedFor<Rule>, Rule>;
  const Lists long_lists = with_lengths(lists, is_tiled ? Rule::longest_row : 0, SIZE_MAX);
  hipError_t status = hipSuccess;
  if constexpr (is_tiled) {
    const Lists short_lists = with_lengths(lists, 0, Rule::longest_row);
    if (has_keys(short_lists)) {
      status = tiled_sort(indexed_for<Rule>(keys, indices), Traits::stable_rule(order), short_lists,
                          stream);
    }
  }
  if (status != hipSuccess || !has_keys(long_lists)) return status;
  return bulky_sort(keys, indices, Traits::comparator(order), range_of(long_lists), stream);
}

template <typename Key, typename Order>
std::size_t count_argsort_launches(PitchedRows rows) {
  using Rule = typename OrderTraits<Key, Order>::StableRule;

  if (!has_keys(rows)) return 0;
  if constexpr (!is_bulky<IndexedFor<Rule>, Rule>) {
    if (rows.length <= Rule::longest_row) {
      return with_tiling<IndexedFor<Rule>, Rule>(
          rows, [&](auto tiling) { return launch_count<decltype(tiling)>(rows.length); });
    }
  }
  return 1 + bulky_pass_count(rows.length);  // The first numbers the keys.
}

}  // namespace hipladder::detail
