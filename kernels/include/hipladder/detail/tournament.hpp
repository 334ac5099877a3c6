// Top-k for a small k. A block streams through its slice of a row, and keeps in a tile only the
// keys that beat its k-th best so far. When the tile is full, a sort makes room and raises that
// bar. So most keys cost one read and one comparison.
#pragma once

#include <hipladder/detail/kernels.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// One round of a tournament: the best k of each slice of each row.
template <typename Key>
struct Round {
  const Key* keys;
  Integers indices;  ///< Of `keys` in the caller's row; null in the first round.
  std::size_t length;
  std::size_t pitch;
  std::size_t slice_length;  ///< The last slice of a row takes the rest too.
  unsigned slices;
  unsigned k;
  Key* top_keys;
  Integers top_indices;
};

/// The candidates of one block, in shared memory.
template <typename Tiling, typename Rule>
class Candidates {
 public:
  using Item = typename Tiling::Item;
  using Stored = Indexed<typename Rule::Key>;
  static constexpr std::size_t shared_bytes = (Tiling::shared_bytes + 7) / 8 * 8 + sizeof(unsigned);

  __device__ __forceinline__ Candidates(const Rule& rule, unsigned k)
      : rule_(rule),
        k_(k),
        items_(shared_memory<Item>()),
        claimed_(reinterpret_cast<unsigned*>(reinterpret_cast<char*>(items_) + shared_bytes) - 1) {
    if (threadIdx.x == 0) *claimed_ = 0;
    __syncthreads();
  }

  /// A quick first test, which never turns away a key that belongs. Returns `pending` without the
  /// bits of the items that fail it.
  template <unsigned Count>
  [[nodiscard]] __device__ __forceinline__ unsigned screen(const Stored (&items)[Count],
                                                           unsigned pending) {
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      if (has_bar_ && !rule_.may_beat(items[i], bar_)) pending &= ~(1U << i);
    }
    return pending;
  }

  /// Takes the key if it beats the bar. Returns false if there was no room for it.
  __device__ __forceinline__ bool offer(Stored stored) {
    const Item item = rule_.enter(stored);
    if (has_bar_ && !rule_.before(item, bar_)) return true;
    const unsigned place = atomicAdd(claimed_, 1U);
    if (place < Tiling::size) items_[Tiling::padded(place)] = item;
    return place < Tiling::size;
  }

  /// Ends a round of offers, for the whole block. Returns whether all of them found room.
  __device__ __forceinline__ bool settle(bool is_last) {
    __syncthreads();
    const unsigned claimed = *claimed_;
    __syncthreads();  // All have read the count before any thread changes it.

    const bool overflowed = claimed > Tiling::size;
    if (overflowed || is_last) keep_best(overflowed ? Tiling::size : claimed);
    return !overflowed;
  }

  /// After the last offer, the best k in order.
  [[nodiscard]] __device__ __forceinline__ Item operator[](unsigned rank) const {
    return items_[Tiling::padded(rank)];
  }

 private:
  __device__ __forceinline__ void keep_best(unsigned count) {
    sort_in_shared<Tiling>(items_, count, rule_, threadIdx.x);
    if (threadIdx.x == 0) *claimed_ = k_;
    __syncthreads();
    bar_ = (*this)[k_ - 1];
    has_bar_ = true;
  }

  Rule rule_;
  unsigned k_;
  Item* items_;
  unsigned* claimed_;  ///< Places asked for. Past the tile's size, the latest got none.
  Item bar_{};
  bool has_bar_ = false;
};

/// Enough to cover the latency of memory: 64 bytes a thread.
template <typename Key>
inline constexpr unsigned loads_in_flight = sizeof(Key) <= 4 ? 16
                                                             : divide_rounding_up(64, sizeof(Key));

template <typename Tiling, typename Rule>
__global__ __launch_bounds__(Tiling::threads) HIPLADDER_INLINE_CALLS
    void select_top(Rule rule, Round<typename Rule::Key> round) {
  using Key = typename Rule::Key;
  constexpr unsigned per_thread = loads_in_flight<Key>;
  constexpr unsigned batch_size = per_thread * Tiling::threads;

  const unsigned block = blockIdx.x;
  const unsigned thread = threadIdx.x;
  const unsigned slice = block % round.slices;
  const std::size_t column = slice * round.slice_length;
  const std::size_t start = block / round.slices * round.pitch + column;
  const auto length =
      static_cast<unsigned>(slice + 1 == round.slices ? round.length - column : round.slice_length);
  const Key* const slice_keys = round.keys + start;
  const unsigned batches = (length + batch_size - 1) / batch_size;

  Candidates<Tiling, Rule> candidates(rule, round.k);
  wait_for_earlier_launch();
  unsigned pending = low_mask(per_thread);
  for (unsigned turn = 0; turn < batches;) {
    // Both ends come first. In sorted input, every key would otherwise beat those before it.
    const unsigned batch = turn == 0 ? 0 : batches - turn;
    const unsigned first = batch * batch_size + thread;
    const auto item = [&](unsigned i) {
      return Indexed<Key>{(slice_keys + first)[i * Tiling::threads], first + i * Tiling::threads};
    };

    Indexed<Key> items[per_thread];
    if (batch + 1 < batches) {
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < per_thread; ++i) items[i] = item(i);
    } else {
      const unsigned present = (length + Tiling::threads - 1 - first) / Tiling::threads;
      pending &= low_mask(present);
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < per_thread; ++i)
        items[i] = i < present ? item(i) : Indexed<Key>{slice_keys[0], 0};
    }
    pending = candidates.screen(items, pending);

    // The few that remain are loaded again, from the cache, which keeps this loop short.
    while (pending != 0 && candidates.offer(item(__ffs(static_cast<int>(pending)) - 1)))
      pending &= pending - 1;

    if (candidates.settle(turn + 1 == batches)) {
      pending = low_mask(per_thread);
      ++turn;
    }
  }

  // Winners keep their order among ties, so in a later round a position can stand for an index.
  for (unsigned rank = thread; rank < round.k; rank += Tiling::threads) {
    const Indexed<Key> winner = rule.leave(candidates[rank]);
    const std::size_t to = std::size_t{block} * round.k + rank;
    round.top_keys[to] = winner.key;
    round.top_indices.set(to, round.indices.address != nullptr
                                  ? round.indices.get(start + winner.value)
                                  : column + winner.value);
  }
}

/// Orders the columns of a row by their keys, stably, so that a tile need not hold the keys.
template <typename UserKey, typename Compare>
struct ByKeyAt {
  using Key = std::uint64_t;
  using Column = Indexed<Key>;
  static constexpr bool has_padding = false;

  UserKey* keys;  ///< Only read, but a comparator may take references that are not const.
  Compare compare;

  [[nodiscard]] __device__ Column enter(Column column) const { return column; }
  [[nodiscard]] __device__ __forceinline__ HIPLADDER_INLINE_CALLS bool before(Column a, Column b) {
    const bool a_is_earlier = a.key < b.key;
    swap_if(a_is_earlier, a, b);
    return static_cast<bool>(compare(keys[a.key], keys[b.key])) != a_is_earlier;
  }
};

using ColumnTiling = TilingOf<Indexed<std::uint64_t>, sizeof(std::uint64_t), 10, 2>;

/// The way that serves any keys in segments of any length, with no scratch. A block finds half a
/// tile of winners at a time, among the keys that come after the last.
template <typename Key, typename Compare>
__global__ __launch_bounds__(ColumnTiling::threads) HIPLADDER_INLINE_CALLS
    void select_in_turns(const Key* keys, Compare compare, SegmentRange segments, std::size_t k,
                         WordsOf<Key>* top_keys, Integers top_indices) {
  using Rule = ByKeyAt<Key, Compare>;
  const auto select = [&](Row row) {
    Rule rule{const_cast<Key*>(keys) + row.start, compare};
    typename Rule::Column last{};
    const std::size_t wanted = at_most(k, row.length);
    for (std::size_t done = 0; done < wanted; done += ColumnTiling::size / 2) {
      const auto count = static_cast<unsigned>(at_most(wanted - done, ColumnTiling::size / 2));
      Candidates<ColumnTiling, Rule> candidates(rule, count);
      for (std::size_t first = 0; first < row.length; first += ColumnTiling::threads) {
        const typename Rule::Column own{first + threadIdx.x, 0};
        bool is_pending =
            own.key < row.length && (done == 0 || (own.key != last.key && rule.before(last, own)));
        do {
          is_pending = is_pending && !candidates.offer(own);
        } while (!candidates.settle(first + ColumnTiling::threads >= row.length));
      }
      for (unsigned rank = threadIdx.x; rank < count; rank += ColumnTiling::threads) {
        const std::size_t column = candidates[rank].key;
        top_keys[row.number * k + done + rank] =
            reinterpret_cast<const WordsOf<Key>*>(rule.keys)[column];
        top_indices.set(row.number * k + done + rank, column);
      }
      last = candidates[count - 1];
    }
  };
  wait_for_earlier_launch();
  for_each_segment<ColumnTiling::threads>(segments, select);
}

}  // namespace hipladder::detail
