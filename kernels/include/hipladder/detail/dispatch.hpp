// From the caller's types to the engine's, once the arguments are known to be good.
#pragma once

#include <hipladder/detail/arguments.hpp>
#include <hipladder/detail/bulky_sort.hpp>
#include <hipladder/detail/order_traits.hpp>
#include <hipladder/detail/tiled_sort.hpp>

#include <cstddef>
#include <utility>

namespace hipladder::detail {

constexpr RowRange range_of(Rows rows) { return {rows}; }
constexpr SegmentRange range_of(SegmentRange segments) { return segments; }

template <typename Key, typename Value, typename Lists, typename Order>
hipError_t sort_lists(Key* keys, Value* values, Lists lists, Order order, hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  using Rule = typename Traits::Rule;
  using Memory = Columns<typename Rule::Key, StoredValue<Value>>;

  if (longest_of(lists) < 2) return hipSuccess;
  if constexpr (is_bulky<Memory, Rule>) {
    return bulky_sort(keys, values, Traits::comparator(order), range_of(lists), lists.count,
                      longest_of(lists), stream);
  } else {
    const Memory memory{reinterpret_cast<typename Rule::Key*>(keys),
                        reinterpret_cast<StoredValue<Value>*>(values)};
    return tiled_sort(memory, Traits::rule(order), lists, stream);
  }
}

template <typename Key, typename Order>
std::size_t count_launches(Rows rows) {
  using Rule = typename OrderTraits<Key, Order>::Rule;
  using Memory = Columns<typename Rule::Key, NoValue>;

  if (rows.count == 0 || rows.length < 2) return 0;
  if constexpr (is_bulky<Memory, Rule>) {
    return bulky_pass_count(rows.length);
  } else {
    return with_tile_shape<Memory, Rule>(
        rows, [&](auto shape) { return launch_count<decltype(shape)>(rows.length); });
  }
}

/// The lists of up to `length` keys, and the longer ones.
constexpr std::pair<Rows, Rows> split_at(Rows rows, std::size_t length) {
  return rows.length <= length ? std::pair{rows, Rows{}} : std::pair{Rows{}, rows};
}

constexpr std::pair<SegmentRange, SegmentRange> split_at(SegmentRange all, std::size_t length) {
  if (all.longest <= length) return {all, {}};
  return {{all.offsets, all.count, 0, length}, {all.offsets, all.count, length, all.longest}};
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
  const auto [short_lists, long_lists] = split_at(lists, is_tiled ? Rule::longest_row : 0);
  hipError_t status = hipSuccess;
  if constexpr (is_tiled) {
    if (has_keys(short_lists)) {
      status = tiled_sort(indexed_for<Rule>(keys, indices), Traits::stable_rule(order), short_lists,
                          stream);
    }
  }
  if (status != hipSuccess || !has_keys(long_lists)) return status;
  return bulky_sort(keys, indices, Traits::comparator(order), range_of(long_lists), lists.count,
                    longest_of(lists), stream);
}

template <typename Key, typename Order>
std::size_t count_argsort_launches(Rows rows) {
  using Rule = typename OrderTraits<Key, Order>::StableRule;

  if (!has_keys(rows)) return 0;
  if constexpr (!is_bulky<IndexedFor<Rule>, Rule>) {
    if (rows.length <= Rule::longest_row) {
      return with_tile_shape<IndexedFor<Rule>, Rule>(
          rows, [&](auto shape) { return launch_count<decltype(shape)>(rows.length); });
    }
  }
  return 1 + bulky_pass_count(rows.length);  // The first numbers the keys.
}

}  // namespace hipladder::detail
