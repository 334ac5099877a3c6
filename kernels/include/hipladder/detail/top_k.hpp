// The ways to the top k of rows, and the scratch that each needs:
//
//   short rows   are sorted whole within a tile, and only their first k are stored
//   a small k    is found by a tournament of slices (tournament.hpp)
//   a large k    is found by its digits (radix_select.hpp), or else takes an argsort of a copy
#pragma once

#include <hipladder/detail/radix_select.hpp>
#include <hipladder/detail/scratch_argsort.hpp>
#include <hipladder/detail/tournament.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace hipladder::detail {

template <typename Key>
inline constexpr std::size_t longest_selected_row =
    at_most(ByCodeThenIndex<BitsOf<Key>>::longest_row, longest_partitioned_row);

enum class TopKRoute { short_rows, tournament, digits, whole_sort };

template <typename Key>
struct TopKPlan {
  using WidestRule = ByComparatorThenIndex<Key, Ascending>;
  using Widest = Tiles<IndexedFor<WidestRule>, WidestRule>;
  static constexpr bool has_tiles = !is_bulky<IndexedFor<WidestRule>, WidestRule>;

  /// `has_codes` says whether the keys are numbers in one of the library's own orders.
  static constexpr TopKRoute route([[maybe_unused]] PitchedRows rows,
                                   [[maybe_unused]] std::size_t k,
                                   [[maybe_unused]] bool has_codes) {
    if constexpr (has_tiles) {
      if (rows.length <= Widest::Tiny::size) return TopKRoute::short_rows;
      if (has_codes && k > Widest::Tiny::size / 4 && rows.length <= longest_selected_row<Key>)
        return TopKRoute::digits;
      // A sort has to leave room for new candidates.
      if (k <= Widest::Large::size / 2) return TopKRoute::tournament;
    }
    return TopKRoute::whole_sort;
  }

  /// More slices keep more of the GPU busy, but each leaves k keys for the next round. The
  /// balance is an H100's.
  static constexpr std::size_t slices(PitchedRows rows, std::size_t k) {
    constexpr std::size_t busy_blocks = 512;
    constexpr std::size_t longest_slice = ByCodeThenIndex<std::uint32_t>::longest_row / 2;
    constexpr std::size_t one_block = 8192;
    if (rows.length <= one_block) return 1;
    const std::size_t shortest_slice = 8 * k > 1024 ? 8 * k : 1024;
    const std::size_t wanted = at_most(busy_blocks / rows.count, rows.length / shortest_slice);
    const std::size_t needed = divide_rounding_up(rows.length, longest_slice);
    return wanted > needed ? wanted : needed;
  }

  /// Calls `play(round)` for each round, with its arrays in `scratch`, until that returns false.
  template <typename Stored, typename Play>
  static void for_each_round(Round<Stored> final, std::size_t rows, Arena& scratch, Play play) {
    Round<Stored> round = final;
    for (;;) {
      round.slices =
          static_cast<unsigned>(slices(PitchedRows{rows, round.length, round.pitch}, round.k));
      round.slice_length = round.length / round.slices;
      const std::size_t winners = std::size_t{round.slices} * round.k;
      const bool is_final = round.slices == 1;
      round.top_keys = is_final ? final.top_keys : scratch.take<Stored>(rows * winners);
      round.top_indices =
          is_final ? final.top_indices : Integers::at(scratch.take<std::uint64_t>(rows * winners));
      if (!play(round) || is_final) return;
      round.keys = round.top_keys;
      round.indices = round.top_indices;
      round.length = round.pitch = winners;
    }
  }

  struct Copy {
    Key* keys;
    Integers indices;
  };

  static Copy take_copy(PitchedRows rows, Arena& scratch) {
    const std::size_t count = rows.count * rows.length;
    Key* const keys = scratch.take<Key>(count);
    return {keys, can_index<std::uint32_t>(rows.length)
                      ? Integers::at(scratch.take<std::uint32_t>(count))
                      : Integers::at(scratch.take<std::uint64_t>(count))};
  }

  /// Lays a tournament out without playing it, and returns the number of its rounds.
  static std::size_t rehearse(PitchedRows rows, std::size_t k, Arena& scratch) {
    const Round<WordsOf<Key>> final{
        nullptr, {}, rows.length, rows.pitch, 0, 0, static_cast<unsigned>(k), nullptr, {}};
    std::size_t rounds = 0;
    for_each_round(final, rows.count, scratch, [&](const auto& /*round*/) {
      ++rounds;
      return true;
    });
    return rounds;
  }

  /// Whether the k winners of each row fit a tile of narrow words, and gain by it. That tile gives
  /// a thread twice the words, so a small job is done sooner without.
  static constexpr bool narrows_winners(PitchedRows rows, std::size_t k) {
    return has_narrow_words<Key> && rows.length <= Narrow<BitsOf<Key>>::longest_row &&
           k <= NarrowTiles::Large::size && (k > Widest::Large::size || rows.count * k > 1 << 20);
  }

  /// Whether they need more than a tile.
  static constexpr bool partitions_winners(PitchedRows rows, std::size_t k) {
    return k > Widest::Large::size && !narrows_winners(rows, k);
  }

  /// Enough under any order.
  static std::size_t scratch_bytes(PitchedRows rows, std::size_t k) {
    std::size_t bytes = 0;
    for (const bool has_codes : {false, NumberFormat<Key>::is_number}) {
      const TopKRoute way = route(rows, k, has_codes);
      Arena scratch;
      if (way == TopKRoute::whole_sort) take_copy(rows, scratch);
      if (way == TopKRoute::tournament) rehearse(rows, k, scratch);
      if constexpr (NumberFormat<Key>::is_number) {
        if (way == TopKRoute::digits) {
          SelectionPlan<BitsOf<Key>>(rows.count, rows.length).take_tallies(scratch);
          if (partitions_winners(rows, k))
            bytes = at_least(bytes, partitioned_argsort_bytes<Key>({rows.count, k, k}));
        }
      }
      bytes = at_least(bytes, scratch.bytes());
    }
    return bytes;
  }
};

template <typename Rule, typename Key>
hipError_t top_k_of_short_rows(Rule rule, const Key* keys, PitchedRows rows, std::size_t k,
                               Key* top_keys, Integers top_indices, hipStream_t stream) {
  using Memory = TopColumns<typename Rule::Key>;
  const Memory memory{indexed_for<Rule>(const_cast<Key*>(keys), {}),
                      indexed_for<Rule>(top_keys, top_indices), k};
  return sort_rows_with<typename Tiles<Memory, Rule>::Tiny>(memory, rule, rows, stream);
}

template <typename Rule, typename Key>
hipError_t top_k_by_tournament(Rule rule, const Key* keys, PitchedRows rows, std::size_t k,
                               Key* top_keys, Integers top_indices, Arena scratch,
                               hipStream_t stream) {
  using Stored = typename Rule::Key;
  using Tiny = typename Tiles<IndexedFor<Rule>, Rule>::Tiny;
  using Large = typename Tiles<IndexedFor<Rule>, Rule>::Large;

  hipError_t status = hipSuccess;
  const auto play_with = [&](auto tiling, const Round<Stored>& round) {
    using Tiling = decltype(tiling);
    const LaunchSize size{rows.count * round.slices, Tiling::threads,
                          Candidates<Tiling, Rule>::shared_bytes,
                          round.indices.address != nullptr ? Sync::after_own_launch : Sync::none};
    status = launch(select_top<Tiling, Rule>, size, stream, rule, round);
    return status == hipSuccess;
  };
  const Round<Stored> final{reinterpret_cast<const Stored*>(keys),
                            {},
                            rows.length,
                            rows.pitch,
                            0,
                            0,
                            static_cast<unsigned>(k),
                            reinterpret_cast<Stored*>(top_keys),
                            top_indices};
  TopKPlan<Key>::for_each_round(final, rows.count, scratch, [&](const Round<Stored>& round) {
    return k <= Tiny::size / 4 ? play_with(Tiny{}, round) : play_with(Large{}, round);
  });
  return status;
}

template <typename Bits, typename Key>
hipError_t top_k_by_digits(ByCodeThenIndex<Bits> rule, const Key* keys, PitchedRows rows,
                           std::size_t k, Key* top_keys, Integers top_indices, void* scratch,
                           hipStream_t stream) {
  const IndexedColumns<Bits> top{reinterpret_cast<Bits*>(top_keys), top_indices};
  const PitchedRows winners{rows.count, k, k};

  const hipError_t status = radix_select<Bits>(reinterpret_cast<const Bits*>(keys), rule,
                                               range_of(rows), k, top, Arena(scratch), stream);
  if (status != hipSuccess) return status;
  if constexpr (has_narrow_words<Bits>) {
    if (TopKPlan<Key>::narrows_winners(rows, k))
      return sort_in_large_tiles(NumberedColumns<Bits>{top}, Narrow<Bits>{rule}, winners, stream);
  }
  if (TopKPlan<Key>::partitions_winners(rows, k)) {
    return ArgsortPartition<Key>(winners).sort({top, true, false}, rule, scratch, stream,
                                               rows.length);
  }
  return sort_in_large_tiles(NumberedColumns<Bits>{top}, rule, winners, stream);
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

template <typename Key, typename Order>
hipError_t top_k_by_whole_sort(const Key* keys, PitchedRows rows, std::size_t k, Key* top_keys,
                               Integers top_indices, Arena scratch, Order order,
                               hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  using Stored = WordsOf<Key>;
  const auto copy = TopKPlan<Key>::take_copy(rows, scratch);
  const PitchedRows packed{rows.count, rows.length, rows.length};

  hipError_t status = launch(copy_rows<Stored>, size_for_keys(rows.count, rows.length), stream,
                             reinterpret_cast<const Stored*>(keys), Integers{}, rows.pitch,
                             reinterpret_cast<Stored*>(copy.keys), Integers{}, range_of(packed));
  if (status != hipSuccess) return status;
  if constexpr (Traits::has_codes) {  // Only rows that are too long for tiles come here.
    status =
        bulky_sort(copy.keys, copy.indices, Traits::comparator(order), range_of(packed), stream);
  } else {
    status = argsort_lists(copy.keys, copy.indices, packed, order, stream);
  }
  if (status != hipSuccess) return status;
  return launch(copy_rows<Stored>, size_for_keys(rows.count, k), stream,
                reinterpret_cast<const Stored*>(copy.keys), copy.indices, rows.length,
                reinterpret_cast<Stored*>(top_keys), top_indices, RowRange{rows.count, k, k});
}

template <typename Key>
std::size_t top_k_bytes(PitchedRows rows, std::size_t k) {
  return TopKPlan<Key>::scratch_bytes(rows, k);
}

template <typename Key, typename Order>
hipError_t top_k_of(const Key* keys, PitchedRows rows, std::size_t k, Key* top_keys,
                    Integers top_indices, void* scratch, Order order, hipStream_t stream) {
  using Traits = OrderTraits<Key, Order>;
  if constexpr (TopKPlan<Key>::has_tiles) {
    const auto rule = Traits::stable_rule(order);
    const TopKRoute route = TopKPlan<Key>::route(rows, k, Traits::has_codes);
    if (route == TopKRoute::short_rows) {
      return top_k_of_short_rows(rule, keys, rows, k, top_keys, top_indices, stream);
    }
    if (route == TopKRoute::tournament) {
      return top_k_by_tournament(rule, keys, rows, k, top_keys, top_indices, Arena(scratch),
                                 stream);
    }
    if constexpr (Traits::has_codes) {
      if (route == TopKRoute::digits) {
        return top_k_by_digits(rule, keys, rows, k, top_keys, top_indices, scratch, stream);
      }
    }
  }
  return top_k_by_whole_sort(keys, rows, k, top_keys, top_indices, Arena(scratch), order, stream);
}

template <typename Key, typename Order>
std::size_t count_top_k_launches(PitchedRows rows, std::size_t k) {
  constexpr bool has_codes = OrderTraits<Key, Order>::has_codes;
  const TopKRoute route = TopKPlan<Key>::route(rows, k, has_codes);
  if (route == TopKRoute::short_rows) return 1;
  if constexpr (has_codes) {
    if (route == TopKRoute::digits) {
      return SelectionPlan<BitsOf<Key>>(rows.count, rows.length).launches() +
             (TopKPlan<Key>::partitions_winners(rows, k)
                  ? ArgsortPartition<Key>({rows.count, k, k}).launches()
                  : 1);
    }
  }
  if (route == TopKRoute::whole_sort)
    return 2 + (has_codes ? 1 + bulky_pass_count(rows.length)
                          : count_argsort_launches<Key, Order>(rows));
  Arena unused;
  return TopKPlan<Key>::rehearse(rows, k, unused);
}

}  // namespace hipladder::detail
