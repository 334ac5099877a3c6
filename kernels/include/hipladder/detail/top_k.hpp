// The plan of the top k of rows:
//
//   short rows   are sorted whole within a tile, and only their first k are stored
//   a small k    is found by a tournament of slices (tournament.hpp)
//   a large k    is found by its digits (radix_select.hpp), or else takes an argsort of a copy
#pragma once

#include <hipladder/detail/radix_select.hpp>
#include <hipladder/detail/scratch_plans.hpp>
#include <hipladder/detail/tournament.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

template <typename Key>
inline constexpr std::size_t longest_selected_row =
    at_most(ByCodeThenIndex<BitsOf<Key>>::longest_row, longest_partitioned_row);

/// The limits between the ways are the same under any order, and follow the widest items.
template <typename Key>
struct TopKLimits {
  using Rule = ByComparatorThenIndex<Key, Ascending>;
  using Widest = Tiles<IndexedFor<Rule>, Rule>;
  static constexpr bool has_tiles = !is_bulky<IndexedFor<Rule>, Rule>;
};

/// More slices keep more of the GPU busy, but each leaves k keys for the next round. The balance
/// is an H100's.
constexpr std::size_t slices_of(std::size_t rows, std::size_t length, std::size_t k) {
  constexpr std::size_t busy_blocks = 512;
  constexpr std::size_t longest_slice = ByCodeThenIndex<std::uint32_t>::longest_row / 2;
  constexpr std::size_t one_block = 8192;
  if (length <= one_block) return 1;
  const std::size_t wanted = at_most(busy_blocks / rows, length / at_least(8 * k, 1024));
  return at_least(wanted, divide_rounding_up(length, longest_slice));
}

template <typename Tiling, typename Run, typename Rule, typename Stored>
void top_k_by_tournament(Run& run, Rule rule, const Stored* keys, PitchedRows rows, std::size_t k,
                         IndexedColumns<Stored> top) {
  Round<Stored> round{keys, {}, rows.length, rows.pitch, 0, 0, static_cast<unsigned>(k), {}, {}};
  while (round.slices != 1) {
    round.slices = static_cast<unsigned>(slices_of(rows.count, round.length, k));
    round.slice_length = round.length / round.slices;
    const std::size_t winners = round.slices * k;
    round.top_keys = top.keys;
    round.top_indices = top.indices;
    if (round.slices > 1) {
      round.top_keys = run.scratch.template take<Stored>(rows.count * winners);
      round.top_indices =
          Integers::at(run.scratch.template take<std::uint64_t>(rows.count * winners));
    }
    run(HIPLADDER_KERNEL(select_top<Tiling, Rule>),
        {rows.count * round.slices, Tiling::threads, Candidates<Tiling, Rule>::shared_bytes}, rule,
        round);
    round.keys = round.top_keys;
    round.indices = round.top_indices;
    round.length = round.pitch = winners;
  }
}

template <typename Run, typename Bits>
void top_k_by_digits(Run& run, ByCodeThenIndex<Bits> rule, const Bits* keys, PitchedRows rows,
                     std::size_t k, IndexedColumns<Bits> top) {
  run.scratch.lend([&] { radix_select<Run, Bits>(run, keys, rule, range_of(rows), k, top); });

  const PitchedRows winners{rows.count, k, k};
  const bool fit_tile = k <= TopKLimits<Bits>::Widest::Large::size;
  if constexpr (has_narrow_words<Bits>) {
    // That tile gives a thread twice the words, so a small job is done sooner without.
    if (rows.length <= Narrow<Bits>::longest_row && k <= NarrowTiles::Large::size &&
        (!fit_tile || rows.count * k > 1 << 20)) {
      return sort_in_large_tiles(run, NumberedColumns<Bits>{top}, Narrow<Bits>{rule}, winners);
    }
  }
  if (fit_tile) return sort_in_large_tiles(run, NumberedColumns<Bits>{top}, rule, winners);
  partition(run, sides_of(run, top, winners, false), rule, {rows.length});
}

/// Copies the first keys of rows that lie `pitch` apart, and any indices, to the rows `to`.
template <typename Stored>
__global__ void copy_rows(const Stored* keys, Integers indices, std::size_t pitch, Stored* to_keys,
                          Integers to_indices, RowRange to) {
  wait_for_earlier_launch();
  for_each_key(to, [&](Row row, std::size_t column) {
    const std::size_t from = row.number * pitch + column;
    to_keys[row.start + column] = keys[from];
    if (indices.address != nullptr) to_indices.set(row.start + column, indices.get(from));
  });
}

template <typename Run, typename Key, typename Order>
void top_k_by_whole_sort(Run& run, const Key* keys, PitchedRows rows, std::size_t k, Key* top_keys,
                         Integers top_indices, Order order) {
  using Stored = WordsOf<Key>;
  const std::size_t count = rows.count * rows.length;
  Key* const copy = run.scratch.template take<Key>(count);
  const Integers indices = can_index<std::uint32_t>(rows.length)
                               ? Integers::at(run.scratch.template take<std::uint32_t>(count))
                               : Integers::at(run.scratch.template take<std::uint64_t>(count));
  const PitchedRows packed{rows.count, rows.length, rows.length};

  run(HIPLADDER_KERNEL(copy_rows<Stored>), size_for_keys(rows.count, rows.length),
      reinterpret_cast<const Stored*>(keys), Integers{}, rows.pitch,
      reinterpret_cast<Stored*>(copy), Integers{}, range_of(packed));
  if constexpr (OrderTraits<Key, Order>::has_codes) {  // Only rows too long for tiles come here.
    bulky_sort(run, copy, indices, OrderTraits<Key, Order>::comparator(order), range_of(packed));
  } else {
    plan_argsort(run, copy, indices, packed, order);
  }
  run(HIPLADDER_KERNEL(copy_rows<Stored>), size_for_keys(rows.count, k),
      reinterpret_cast<const Stored*>(copy), indices, rows.length,
      reinterpret_cast<Stored*>(top_keys), top_indices, RowRange{rows.count, k, k});
}

template <typename Run, typename Key, typename Order>
void plan_top_k(Run& run, const Key* keys, PitchedRows rows, std::size_t k, Key* top_keys,
                Integers top_indices, Order order) {
  using Traits = OrderTraits<Key, Order>;
  if constexpr (TopKLimits<Key>::has_tiles) {
    using Rule = typename Traits::StableRule;
    using Widest = typename TopKLimits<Key>::Widest;
    using Own = Tiles<IndexedFor<Rule>, Rule>;
    const Rule rule = Traits::stable_rule(order);
    const IndexedFor<Rule> input = indexed_for<Rule>(const_cast<Key*>(keys), {});
    const IndexedFor<Rule> top = indexed_for<Rule>(top_keys, top_indices);

    if (rows.length <= Widest::Tiny::size) {
      const TopColumns<typename Rule::Key> memory{input, top, k};
      return sort_rows_with<typename Own::Tiny>(run, memory, rule, rows);
    }
    if (k <= Widest::Tiny::size / 4)
      return top_k_by_tournament<typename Own::Tiny>(run, rule, input.keys, rows, k, top);
    if constexpr (Traits::has_codes) {
      if (rows.length <= longest_selected_row<Key>)
        return top_k_by_digits(run, rule, input.keys, rows, k, top);
    }
    if (k <= Widest::Large::size / 2)  // A sort has to leave room for new candidates.
      return top_k_by_tournament<typename Own::Large>(run, rule, input.keys, rows, k, top);
  }
  top_k_by_whole_sort(run, keys, rows, k, top_keys, top_indices, order);
}

}  // namespace hipladder::detail
