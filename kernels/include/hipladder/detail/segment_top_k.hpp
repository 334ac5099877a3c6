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
    const std::size_t length = segments[row.number].length;
    if (length <= rank && length <= segments.longest) top_indices.set(row.start + rank, SIZE_MAX);
  });
}

template <typename Key, typename Order = Ascending>
using TopTiling = typename Tiles<IndexedFor<typename OrderTraits<Key, Order>::StableRule>,
                                 typename OrderTraits<Key, Order>::StableRule>::Large;

template <typename Key>
constexpr SegmentRange selected_by_digits(SegmentRange segments) {
  return with_lengths(segments, TopTiling<Key>::size, longest_selected_row<Key>);
}

template <typename Key>
std::size_t top_k_bytes([[maybe_unused]] SegmentRange segments, std::size_t /*k*/) {
  Arena scratch;
  if constexpr (NumberFormat<Key>::is_number) {
    const SegmentRange lists = selected_by_digits<Key>(segments);
    if (lists.count > 0)
      SelectionPlan<BitsOf<Key>>(lists.count, lists.longest).take_tallies(scratch);
  }
  return scratch.bytes();
}

template <typename Key, typename Order>
hipError_t top_k_of(const Key* keys, SegmentRange segments, std::size_t k, Key* top_keys,
                    Integers top_indices, [[maybe_unused]] void* scratch, Order order,
                    hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  using Rule = typename Traits::StableRule;
  using Bits = typename Rule::Key;

  LaunchSize size = size_for_keys(segments.count, k);
  size.sync = Sync::none;
  hipError_t status = launch(mark_spare_places<SegmentRange>, size, stream, segments,
                             RowRange{segments.count, k, k}, top_indices);

  const IndexedColumns<Bits> top = indexed_for<Rule>(top_keys, top_indices);
  if constexpr (TopKPlan<Key>::has_tiles) {
    using Tiling = TopTiling<Key, Order>;
    const TopColumns<Bits> memory{indexed_for<Rule>(const_cast<Key*>(keys), {}), top, k};
    if (status != hipSuccess) return status;
    status = sort_short_segments_with<Tiling>(memory, Traits::stable_rule(order),
                                              with_lengths(segments, 0, Tiling::size), stream);
    segments = with_lengths(segments, Tiling::size, SIZE_MAX);
  }
  if constexpr (Traits::has_codes) {
    const SegmentRange lists = selected_by_digits<Key>(segments);
    if (status != hipSuccess || lists.count == 0) return status;
    status = radix_select<Bits>(reinterpret_cast<const Bits*>(keys), Traits::stable_rule(order),
                                lists, k, top, Arena(scratch), stream);
    if (status != hipSuccess) return status;
    status = tiled_sort(NumberedColumns<Bits>{top}, Traits::stable_rule(order),
                        WinnerRange{lists, k, lists.count, 0, at_most(k, lists.longest)}, stream);
    segments = with_lengths(segments, lists.longest, SIZE_MAX);
  }
  if (status != hipSuccess || !has_keys(segments)) return status;

  using Compare = typename Traits::Compare;
  return launch(select_in_turns<Key, Compare>,
                {at_most(segments.count, most_job_blocks), ColumnTiling::threads,
                 Candidates<ColumnTiling, ByKeyAt<Key, Compare>>::shared_bytes, Sync::none},
                stream, keys, Traits::comparator(order), segments, k,
                reinterpret_cast<WordsOf<Key>*>(top_keys), top_indices);
}

}  // namespace hipladder::detail
