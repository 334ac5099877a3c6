// Segments that fit in a tile. A block takes a batch of them, puts the longest first, and then
// fills one tile after another. A tile is cut into equal shares, just large enough for its first
// segment.
#pragma once

#include <hipladder/detail/kernels.hpp>
#include <hipladder/detail/run.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// A segment of a batch as one word, which sorts the longest first. All ones stand for none.
struct PackedSegment {
  static constexpr unsigned start_bits = 40;
  static constexpr unsigned number_bits = 10;
  static constexpr unsigned length_shift = start_bits + number_bits;

  std::uint64_t word;

  static constexpr PackedSegment of(Row row, std::uint64_t number) {
    return {~std::uint64_t{row.length} << length_shift | number << start_bits | row.start};
  }

  [[nodiscard]] constexpr unsigned length() const {
    return static_cast<unsigned>(~word >> length_shift);
  }
  [[nodiscard]] constexpr unsigned number() const {
    return static_cast<unsigned>(word >> start_bits) & low_mask(number_bits);
  }
  [[nodiscard]] constexpr std::size_t start() const {
    return word & ((std::uint64_t{1} << start_bits) - 1);
  }
};

/// Share i of the tile holds `segments[i]`. The one at `last` is none.
struct SegmentSpan {
  static constexpr std::size_t start = 0;
  const PackedSegment* segments;
  unsigned last;
  unsigned share_bits;
  std::size_t first_number;

  [[nodiscard]] static constexpr bool is_whole() { return false; }
  [[nodiscard]] static constexpr bool keeps_alignment() { return false; }

  template <bool Whole>
  [[nodiscard]] __device__ __forceinline__ Place locate(unsigned part, unsigned slot) const {
    const unsigned share = (part + slot) >> share_bits;
    const unsigned column = (part + slot) & low_mask(share_bits);
    const PackedSegment segment = segments[share < last ? share : last];
    return {segment.start() + column, first_number + segment.number(), column,
            static_cast<int>(segment.length() - column)};
  }
};

template <typename Tiling>
using BatchTiling = TilingOf<Item<std::uint64_t, NoValue>, sizeof(std::uint64_t),
                             Tiling::tile_bits - Tiling::slot_bits + 2, 2>;

template <typename Tiling, typename Memory, typename Rule, typename Range>
__global__ HIPLADDER_BOUNDS(Tiling::threads, 2) HIPLADDER_INLINE_CALLS
    void sort_short_segments(Memory memory, Rule rule, Range segments, unsigned batch) {
  using Batch = BatchTiling<Tiling>;
  static_assert(Batch::size <= 1U << PackedSegment::number_bits);
  __shared__ PackedSegment sorted[Batch::size + 1];

  wait_for_earlier_launch();
  const std::size_t first = std::size_t{blockIdx.x} * batch;
  const auto count = static_cast<unsigned>(at_most(segments.count - first, batch));
  const unsigned own = RunLayout<Batch>::thread_part(threadIdx.x, 0);
  Tile<Batch, ByCode<std::uint64_t>, RowSpan<Batch>> ranking{
      {}, {}, shared_memory<typename Batch::Item>(), threadIdx.x, {}};
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Batch::slots; ++slot) {
    const Row row = segments[first + at_most(own + slot, count - 1)];
    const bool is_present = own + slot < count && segments.holds(row);
    ranking.slots[slot].key = is_present ? PackedSegment::of(row, own + slot).word : UINT64_MAX;
  }
  ranking.sort(network::stage_count(count));
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Batch::slots; ++slot)
    sorted[own + slot] = {ranking.slots[slot].key};
  if (threadIdx.x == 0) sorted[Batch::size] = {UINT64_MAX};
  __syncthreads();

  // A tile ends in the layout that the next one starts with, so the block needs no barrier here.
  for (unsigned next = 0; next < count && sorted[next].length() > 0;) {
    const unsigned stages = network::stage_count(sorted[next].length());
    const SegmentSpan span{sorted + next, count - next, stages, first};
    sort_span<Unchunked<Tiling>>(memory, rule, span, stages, fresh_thread_index());
    next += Tiling::size >> stages;
  }
}

/// Sorts every segment that fits a tile, even one past `longest`.
template <typename Tiling, typename Run, typename Memory, typename Rule, typename Range>
void sort_short_segments_with(Run& run, Memory memory, Rule rule, Range segments) {
  // A larger batch packs its tiles better. So many blocks still keep an H100 evenly busy.
  constexpr std::size_t busy_blocks = 2048;
  const std::size_t one_tile = Tiling::size >> network::stage_count(segments.longest);
  const auto batch = static_cast<unsigned>(
      at_most(at_least(divide_rounding_up(segments.count, busy_blocks), one_tile),
              BatchTiling<Tiling>::size));
  constexpr std::size_t shared = at_least(Tiling::shared_bytes, BatchTiling<Tiling>::shared_bytes);
  segments.longest = Tiling::size;
  run(HIPLADDER_KERNEL(sort_short_segments<Tiling, Memory, Rule, Range>),
      {divide_rounding_up(segments.count, batch), Tiling::threads, shared}, memory, rule, segments,
      batch);
}

}  // namespace hipladder::detail
