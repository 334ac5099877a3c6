// The top k of segments. Each goes one of three ways, by its length:
//
//   within a tile   it is sorted there, and only its first k are stored
//   longer          its winners are found by their digits, and then sorted where they lie
//   all others      a block selects in turns
#pragma once

#include <hipladder/detail/top_k.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// Gives an index of all ones to the places that a segment is too short to fill.
template <typename Range>
__global__ void mark_spare_places(Range segments, RowRange top, Integers top_indices) {
  wait_for_earlier_launch();
  for_each_key(top, [&](Row row, std::size_t rank) {
    if (segments[row.number].length <= rank) top_indices.set(row.start + rank, SIZE_MAX);
  });
}

template <typename Run, typename Key, typename Order>
void plan_top_k(Run& run, const Key* keys, SegmentRange segments, std::size_t k, Key* top_keys,
                Integers top_indices, Order order) {
  using Traits = OrderTraits<Key, Order>;
  using Rule = typename Traits::StableRule;
  using Bits = typename Rule::Key;
  using Compare = typename Traits::Compare;

  run(HIPLADDER_KERNEL(mark_spare_places<SegmentRange>), size_for_keys(segments.count, k), segments,
      RowRange{segments.count, k, k}, top_indices);

  std::size_t done = 0;  // Every segment of up to this length.
  if constexpr (TopKLimits<Key>::has_tiles) {
    using Tiling = typename Tiles<IndexedFor<Rule>, Rule>::Large;
    const Rule rule = Traits::stable_rule(order);
    const IndexedColumns<Bits> input = indexed_for<Rule>(const_cast<Key*>(keys), {});
    const IndexedColumns<Bits> top = indexed_for<Rule>(top_keys, top_indices);
    sort_short_segments_with<Tiling>(run, TopColumns<Bits>{input, top, k}, rule, segments);
    done = Tiling::size;
    if constexpr (Traits::has_codes) {
      const SegmentRange lists = with_lengths(segments, done, longest_selected_row<Key>);
      if (lists.count > 0) {
        radix_select<Run, Bits>(run, input.keys, rule, lists, k, top);
        tiled_sort(run, NumberedColumns<Bits>{top}, rule,
                   WinnerRange{lists, k, lists.count, 0, at_most(k, lists.longest)});
        done = lists.longest;
      }
    }
  }
  run(HIPLADDER_KERNEL(select_in_turns<Key, Compare>),
      {at_most(segments.count, most_job_blocks), ColumnTiling::threads,
       Candidates<ColumnTiling, ByKeyAt<Key, Compare>>::shared_bytes},
      keys, Traits::comparator(order), longer_than(segments, done), k,
      reinterpret_cast<WordsOf<Key>*>(top_keys), top_indices);
}

}  // namespace hipladder::detail
