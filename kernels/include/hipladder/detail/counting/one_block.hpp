// The whole radix sort of a row, in one block. The keys would not fit in shared memory, so only
// their indices move, and each pass looks its digits up in a table.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/counting/groups.hpp>
#include <hipladder/detail/lists.hpp>
#include <hipladder/detail/memory.hpp>
#include <hipladder/detail/run.hpp>
#include <hipladder/detail/stripes.hpp>
#include <hipladder/detail/tile.hpp>

#include <cstdint>

namespace hipladder::detail {

struct CountedRow {
  static constexpr unsigned size = 16384;

  std::uint16_t indices[size];
  std::uint8_t digits[size];
  GroupCounts<stripe, std::uint16_t> groups;
};

template <typename Bits>
__global__ HIPLADDER_BOUNDS(stripe, 2) HIPLADDER_INLINE_CALLS
    void count_in_one_block(IndexedColumns<Bits> memory, TyingCodec<Bits> codes, RowRange rows) {
  constexpr unsigned slots = CountedRow::size / stripe;
  CountedRow& shared = *shared_memory<CountedRow>();
  const IndexedColumns<Bits> row = memory.from(blockIdx.x * rows.pitch);
  const auto last = static_cast<unsigned>(rows.longest - 1);
  const unsigned used = (last / (4 * stripe) + 1) * 4;
  const auto for_each_used = [&](auto visit) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < slots && (slot % 4 != 0 || slot < used); ++slot) visit(slot);
  };
  for_each_used([&](unsigned slot) { shared.indices[item_in(slot)] = item_in(slot); });
  wait_for_earlier_launch();

  HIPLADDER_NO_UNROLL
  for (unsigned shift = 0; shift < 8 * sizeof(Bits); shift += radix_bits) {
    const unsigned thread = fresh_thread_index();
    // Empty slots get the last digit, and so stay at the end.
    for_each_used([&](unsigned slot) {
      const unsigned index = slot * stripe + thread;
      const Bits code = codes.tie_free_code(row.keys[index < last ? index : last]);
      shared.digits[index] = static_cast<std::uint8_t>(code >> shift | (index > last ? 255 : 0));
    });
    __syncthreads();
    shared.groups.clear();
    unsigned own[slots] = {};  // A rank, above 14 bits of index and 8 of digit.
    for_each_used([&](unsigned slot) {
      const unsigned index = shared.indices[first_in_group(used, thread) + slot * narrowest_wave];
      own[slot] = index << 8 | shared.digits[index];
    });
    for_each_used([&](unsigned slot) {
      own[slot] = opaque(own[slot] + (shared.groups.count_in_order(own[slot] % radix) << 22));
    });
    shared.groups.to_places([](unsigned count) { return sum_before<stripe>(count); });
    for_each_used([&](unsigned slot) {
      shared.indices[shared.groups.of(own[slot] % radix) + (own[slot] >> 22)] =
          own[slot] >> 8 & low_mask(14);
    });
  }
  __syncthreads();

  Widened<Bits> keys[slots] = {};
  row.indices.typed([&](auto* indices) {
    for_each_slot<slots>(last + 1, [&](unsigned slot) {
      keys[slot] = row.keys[shared.indices[item_in(slot)]];
      indices[item_in(slot)] = shared.indices[item_in(slot)];
    });
  });
  __syncthreads();
  for_each_slot<slots>(last + 1, [&](unsigned slot) { row.keys[item_in(slot)] = keys[slot]; });
}

template <typename Run, typename Bits>
void count_each_row(Run& run, IndexedColumns<Bits> memory, TyingCodec<Bits> codes,
                    PitchedRows rows) {
  run(HIPLADDER_KERNEL(count_in_one_block<Bits>), {rows.count, stripe, sizeof(CountedRow)}, memory,
      codes, range_of(rows));
}

}  // namespace hipladder::detail
