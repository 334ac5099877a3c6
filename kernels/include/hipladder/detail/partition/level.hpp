// What the kernels of one level of a partition tell each other. A level cuts each of its parents
// into buckets, and those are the parents of the next.
//
// The host cannot see their lengths. So a parent that is number n and starts at key s numbers its
// buckets from `s / bucket_length + n`, and its tiles likewise. A few numbers stay empty.
#pragma once

#include <hipladder/detail/counting/survey.hpp>
#include <hipladder/detail/layout.hpp>
#include <hipladder/detail/lists.hpp>
#include <hipladder/detail/partition/words.hpp>
#include <hipladder/detail/sides.hpp>
#include <hipladder/detail/stripes.hpp>
#include <hipladder/detail/tile_io.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// Also the most buckets of one parent, since a thread looks after each.
inline constexpr unsigned partition_threads = stripe;

/// The tile of all of a partition's kernels: up to 8192 items, in half of the shared memory.
template <typename Memory, typename Rule>
struct PartitionTiling {
  using Word = TileItem<Rule, typename Memory::Item>;
  static constexpr unsigned bits =
      at_most((uses_hopper ? 16 : 15) - network::stage_count(sizeof(Word)), 13);
  using type =
      TilingOf<Word, sizeof(typename Memory::Key), bits, bits - lowest_bit(partition_threads)>;
};

/// The blocks on a multiprocessor, for a kernel that holds little beside its words.
template <typename Tiling>
inline constexpr unsigned light_blocks = sizeof(typename Tiling::Item) <= 4 ? 3 : 2;

/// Spreads a range of leads evenly over up to 4096 bins. Those outside it go to the nearest.
struct BinScale {
  static constexpr unsigned fraction_bits = 19;

  std::uint64_t low;
  std::uint64_t top;
  unsigned shift;
  unsigned factor;

  static constexpr BinScale between(std::uint64_t low, std::uint64_t high, unsigned bins) {
    const unsigned shift = network::stage_count(((high - low) >> 17) + 1);
    const auto top = static_cast<unsigned>((high - low) >> shift);
    return {low, top, shift, (bins << fraction_bits) / (top + 1)};
  }

  template <typename Lead>
  [[nodiscard]] constexpr unsigned bin_of(Lead lead) const {
    const auto start = static_cast<Lead>(low);
    const Lead steps = ((lead > start ? lead : start) - start) >> shift;
    const auto most = static_cast<unsigned>(top);
    return (steps < most ? static_cast<unsigned>(steps) : most) * factor >> fraction_bits;
  }

  /// The first lead of a bin.
  [[nodiscard]] constexpr std::uint64_t start_of(unsigned bin) const {
    return low + (at_most(divide_rounding_up(bin << fraction_bits, factor), top) << shift);
  }
};

/// How a word finds its bucket.
enum class Spread : std::uint64_t {  // As wide as this, it leaves a PartTile no padding.
  even,                              ///< The bins of a scale are the buckets.
  crowded,                           ///< By bisection among splitters.
  uniform,                           ///< The words are all the same, and stay in their places.
};

/// For a bucket of the last level. More than 4096 cost more to sum than they save in sorting.
template <typename Tiling>
inline constexpr unsigned bins_in = at_most(Tiling::size, 4096);

/// A row, or a bucket of one.
struct Part {
  std::size_t start;  ///< In the scratch, where rows are packed.
  std::size_t gap;    ///< How much further on it lies in the caller's arrays.
  unsigned length;
  Flag is_uniform = false;  ///< All its items are known to be the same.
  BinScale scale{};
  Origin origin{};
};

/// One tile's worth of a parent.
struct PartTile {
  std::size_t start;  ///< Of the parent.
  std::size_t gap;
  unsigned column;
  unsigned length;
  unsigned first_bucket;
  unsigned buckets;
  Spread spread;
  BinScale scale;
  Origin origin;
};

template <typename Word>
struct Level {
  RowRange rows;
  const Part* parents;  ///< Null in the first level, whose parents are the rows.
  std::size_t bucket_length;
  unsigned most_buckets;
  unsigned samples_per_bucket;
  unsigned indices;      ///< Any index is below this.
  unsigned seed;         ///< Of the samples.
  const Survey* survey;  ///< If it finds the keys narrow, there is nothing to do.

  PartTile* tiles;
  Part* buckets;
  Word* splitters;    ///< A bucket's items are after the splitter before, and not after its own.
  unsigned* lengths;  ///< As counted.
  unsigned* filled;   ///< As scattered so far.

  [[nodiscard]] __device__ Part parent(std::size_t number) const {
    if (parents != nullptr) return parents[number];
    return {number * rows.longest, number * (rows.pitch - rows.longest),
            static_cast<unsigned>(rows.longest)};
  }
};

/// Loads `count` items as words. `column_of(slot)` says where each lies.
template <typename Memory, typename Rule, typename Word, unsigned Slots, typename ColumnOf>
__device__ __forceinline__ void load_words(const Side<Memory>& from, const Rule& rule,
                                           unsigned count, Word (&words)[Slots],
                                           ColumnOf column_of) {
  using Stored = typename Memory::Item;
  Stored stored[Slots] = {};
  const auto is_filled = filled_by(count);
  const auto load_all = [&](auto is_first) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Slots; ++slot) {
      const std::size_t column = column_of(slot);
      if (is_filled(slot))
        from.memory.template load<1, is_first>({column, 0, column, 1}, stored + slot);
    }
  };
  if (std::is_same_v<Memory, IndexedColumns<typename Memory::Key>> && from.is_unnumbered) {
    load_all(std::true_type{});
  } else {
    load_all(std::false_type{});
  }
  enter_all(rule, stored, words);
}

/// Stores `count` copies of the first item.
template <typename Memory>
__device__ __forceinline__ void fill(const Side<Memory>& from, const Side<Memory>& to,
                                     unsigned count) {
  typename Memory::Item item{};
  from.memory.template load<1, false>({0, 0, 0, 1}, &item);
  for (unsigned column = threadIdx.x; column < count; column += partition_threads)
    to.memory.template store<1>({column, 0, 0, 1}, &item);
}

/// The reverse of `load_words`, for words that `word_at(slot)` gives.
template <unsigned Slots, unsigned Group, typename Memory, typename Rule, typename WordAt,
          typename ColumnOf>
__device__ __forceinline__ void store_words(const Memory& to, const Rule& rule, unsigned count,
                                            WordAt word_at, ColumnOf column_of) {
  for_each_slot<Slots, Group>(count, [&](unsigned slot) {
    const auto stored = rule.leave(word_at(slot));
    to.template store<1>({column_of(slot), 0, 0, 1}, &stored);
  });
}

}  // namespace hipladder::detail
