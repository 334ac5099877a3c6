// The three ways to a top k, and the scratch that each needs:
//
//   short rows   are sorted whole within a tile, and only their first k are stored
//   a small k    is found by a tournament of slices (select.hpp)
//   a large k    takes an argsort of a copy
#pragma once

#include <hipladder/detail/dispatch.hpp>
#include <hipladder/detail/select.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// Lays arrays out in the caller's scratch, which may have any alignment. With none, it measures.
class Scratch {
 public:
  explicit Scratch(void* memory = nullptr) : memory_(static_cast<char*>(memory)) {}

  template <typename T>
  T* take(std::size_t count) {
    constexpr std::size_t alignment = alignof(T) > 256 ? alignof(T) : 256;
    const std::size_t offset = bytes_;
    bytes_ += count * sizeof(T) + alignment;
    if (memory_ == nullptr) return nullptr;
    const std::size_t excess = reinterpret_cast<std::uintptr_t>(memory_ + offset) % alignment;
    return reinterpret_cast<T*>(memory_ + offset + (alignment - excess));
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  char* memory_;
  std::size_t bytes_ = 0;
};

enum class TopKRoute { short_rows, tournament, whole_sort };

/// The route depends on the key's type but not on the order, and so neither does the scratch.
template <typename Key>
struct TopKPlan {
  using WidestRule = ByComparatorThenIndex<Key, Ascending>;
  using Widest = Tiles<IndexedFor<WidestRule>, WidestRule>;
  static constexpr bool has_tiles = !is_bulky<IndexedFor<WidestRule>, WidestRule>;

  static constexpr TopKRoute route([[maybe_unused]] Rows rows, [[maybe_unused]] std::size_t k) {
    if constexpr (has_tiles) {
      if (rows.length <= Widest::Tiny::size) return TopKRoute::short_rows;
      // A sort has to leave room for new candidates.
      if (k <= Widest::Large::size / 2) return TopKRoute::tournament;
    }
    return TopKRoute::whole_sort;
  }

  /// More slices keep more of the GPU busy, but each leaves k keys for the next round. The
  /// balance is an H100's.
  static constexpr std::size_t slices(Rows rows, std::size_t k) {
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
  static void for_each_round(Round<Stored> final, std::size_t rows, Scratch& scratch, Play play) {
    Round<Stored> round = final;
    for (;;) {
      round.slices = static_cast<unsigned>(slices(Rows{rows, round.length}, round.k));
      round.slice_length = round.length / round.slices;
      const std::size_t winners = std::size_t{round.slices} * round.k;
      const bool is_final = round.slices == 1;
      round.top_keys = is_final ? final.top_keys : scratch.take<Stored>(rows * winners);
      round.top_indices =
          is_final ? final.top_indices : Integers::at(scratch.take<std::uint64_t>(rows * winners));
      if (!play(round) || is_final) return;
      round.keys = round.top_keys;
      round.indices = round.top_indices;
      round.length = winners;
    }
  }

  struct Copy {
    Key* keys;
    Integers indices;
  };

  static Copy take_copy(Rows rows, Scratch& scratch) {
    const std::size_t count = rows.count * rows.length;
    Key* const keys = scratch.take<Key>(count);
    return {keys, can_index<std::uint32_t>(rows.length)
                      ? Integers::at(scratch.take<std::uint32_t>(count))
                      : Integers::at(scratch.take<std::uint64_t>(count))};
  }

  /// Lays a tournament out without playing it, and returns the number of its rounds.
  static std::size_t rehearse(Rows rows, std::size_t k, Scratch& scratch) {
    const Round<WordsOf<Key>> final{nullptr, {}, rows.length, 0, 0, static_cast<unsigned>(k),
                                    nullptr, {}};
    std::size_t rounds = 0;
    for_each_round(final, rows.count, scratch, [&](const auto& /*round*/) {
      ++rounds;
      return true;
    });
    return rounds;
  }

  static std::size_t scratch_bytes(Rows rows, std::size_t k) {
    Scratch scratch;
    if (route(rows, k) == TopKRoute::whole_sort) take_copy(rows, scratch);
    if (route(rows, k) == TopKRoute::tournament) rehearse(rows, k, scratch);
    return scratch.bytes();
  }
};

template <typename Rule, typename Key>
hipError_t top_k_of_short_rows(Rule rule, const Key* keys, Rows rows, std::size_t k, Key* top_keys,
                               Integers top_indices, hipStream_t stream) {
  using Memory = TopColumns<typename Rule::Key>;
  const Memory memory{indexed_for<Rule>(const_cast<Key*>(keys), {}),
                      indexed_for<Rule>(top_keys, top_indices), k};
  return sort_rows_with<typename Tiles<Memory, Rule>::Tiny>(memory, rule, rows, stream);
}

template <typename Rule, typename Key>
hipError_t top_k_by_tournament(Rule rule, const Key* keys, Rows rows, std::size_t k, Key* top_keys,
                               Integers top_indices, Scratch scratch, hipStream_t stream) {
  using Stored = typename Rule::Key;
  using Tiny = typename Tiles<IndexedFor<Rule>, Rule>::Tiny;
  using Large = typename Tiles<IndexedFor<Rule>, Rule>::Large;

  hipError_t status = hipSuccess;
  const auto play_with = [&](auto shape, const Round<Stored>& round) {
    using Shape = decltype(shape);
    const LaunchSize size{rows.count * round.slices, Shape::threads,
                          Candidates<Shape, Rule>::shared_bytes,
                          round.indices.address != nullptr ? Sync::after_own_launch : Sync::none};
    status = launch(select_top<Shape, Rule>, size, stream, rule, round);
    return status == hipSuccess;
  };
  const Round<Stored> final{reinterpret_cast<const Stored*>(keys),
                            {},
                            rows.length,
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

template <typename Stored>
__global__ void copy_first_k(const Stored* keys, Integers indices, std::size_t length,
                             Stored* top_keys, Integers top_indices, RowRange top) {
  wait_for_earlier_launch();
  for_each_key(top, [&](Row row, std::size_t rank) {
    top_keys[row.start + rank] = keys[row.number * length + rank];
    top_indices.set(row.start + rank, indices.get(row.number * length + rank));
  });
}

template <typename Key, typename Order>
hipError_t top_k_by_whole_sort(const Key* keys, Rows rows, std::size_t k, Key* top_keys,
                               Integers top_indices, Scratch scratch, Order order,
                               hipStream_t stream) {
  using Stored = WordsOf<Key>;
  const auto copy = TopKPlan<Key>::take_copy(rows, scratch);
  hipError_t status = hipMemcpyAsync(copy.keys, keys, rows.count * rows.length * sizeof(Key),
                                     hipMemcpyDeviceToDevice, stream);
  if (status == hipSuccess) status = argsort_lists(copy.keys, copy.indices, rows, order, stream);
  if (status != hipSuccess) return status;
  return launch(copy_first_k<Stored>, size_for_keys(rows.count, k), stream,
                reinterpret_cast<const Stored*>(copy.keys), copy.indices, rows.length,
                reinterpret_cast<Stored*>(top_keys), top_indices, RowRange{{rows.count, k}});
}

template <typename Key, typename Order>
hipError_t top_k_of_rows(const Key* keys, Rows rows, std::size_t k, Key* top_keys,
                         Integers top_indices, void* scratch, Order order, hipStream_t stream) {
  if constexpr (TopKPlan<Key>::has_tiles) {
    const auto rule = OrderTraits<Key, Order>::stable_rule(order);
    const TopKRoute route = TopKPlan<Key>::route(rows, k);
    if (route == TopKRoute::short_rows) {
      return top_k_of_short_rows(rule, keys, rows, k, top_keys, top_indices, stream);
    }
    if (route == TopKRoute::tournament) {
      return top_k_by_tournament(rule, keys, rows, k, top_keys, top_indices, Scratch(scratch),
                                 stream);
    }
  }
  return top_k_by_whole_sort(keys, rows, k, top_keys, top_indices, Scratch(scratch), order, stream);
}

template <typename Key, typename Order>
std::size_t count_top_k_launches(Rows rows, std::size_t k) {
  const TopKRoute route = TopKPlan<Key>::route(rows, k);
  if (route == TopKRoute::short_rows) return 1;
  if (route == TopKRoute::whole_sort) return count_argsort_launches<Key, Order>(rows) + 1;
  Scratch unused;
  return TopKPlan<Key>::rehearse(rows, k, unused);
}

}  // namespace hipladder::detail
