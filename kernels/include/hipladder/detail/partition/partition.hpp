// A sort of long rows in scratch memory. Each level of a partition cuts its parts into buckets,
// from the caller's arrays into a copy or back, until a bucket fits in a tile.
#pragma once

#include <hipladder/detail/arena.hpp>
#include <hipladder/detail/partition/finish.hpp>
#include <hipladder/detail/partition/scatter.hpp>
#include <hipladder/detail/partition/splitters.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// How finely rows are cut. Fuller tiles waste fewer threads, but overflow more often. The balance
/// is an H100's.
struct Division {
  unsigned most_buckets = partition_threads;
  unsigned fill_percent = 60;
  unsigned samples = 32;  ///< At least, for each bucket of the last level, if a tile holds them.
};

/// A key and its value, past which a tile would hold too few.
inline constexpr std::size_t largest_partitioned_item = 32;

/// Places within a row have 32 bits, with room for a tile beyond the end.
inline constexpr std::size_t longest_partitioned_row = std::size_t{1} << 31;

/// Sorts the rows of a Memory under a Rule of words.
template <typename Memory, typename Rule>
class Partition {
 public:
  using Tiling = typename PartitionTiling<Memory, Rule>::type;
  using Word = typename Tiling::Item;

  explicit Partition(PitchedRows rows, Division division = {})
      : rows_(range_of(rows)),
        most_buckets_(division.most_buckets),
        samples_(division.samples),
        last_length_(std::size_t{Tiling::size} * fill_percent(rows, division) / 100) {
    // Past the first level, a parent may be a good deal longer than the mean. And a small job would
    // wait for any one bucket that overflows, so it needs all its samples.
    const std::size_t most_at_once =
        keys() < small_job ? at_most(most_buckets_, Tiling::size / samples_) : most_buckets_;
    const auto buckets = static_cast<double>(divide_rounding_up(rows.length, last_length_));
    for (fan_out_ = buckets;
         fan_out_ > (levels_ == 1 ? static_cast<double>(most_at_once) : 0.75 * most_buckets_);) {
      fan_out_ = std::ceil(std::pow(buckets, 1.0 / ++levels_));
    }
  }

  [[nodiscard]] std::size_t launches() const { return 3 * levels_ + 1; }

  [[nodiscard]] std::size_t scratch_bytes() const {
    Arena arena;
    Memory copy{};
    take_copy(copy, keys(), arena);
    for_each_level(arena, 0, [](const auto&... /*level*/) {});
    return arena.bytes();
  }

  /// Any indices are below `indices`.
  hipError_t sort(Side<Memory> callers, Rule rule, void* scratch, hipStream_t stream,
                  std::size_t indices) const {
    Arena arena(scratch);
    Side<Memory> from = callers;
    Side<Memory> to{{}, false, false};
    take_copy(to.memory, keys(), arena);
    callers.is_unnumbered = false;

    Launches run(stream);
    const Part* buckets = nullptr;
    const std::size_t count = for_each_level(
        arena, indices, [&](Level<Word> level, std::size_t parents, std::size_t tiles) {
          run(choose_splitters<Tiling, Memory, Rule>, parents, partition_threads,
              Tiling::shared_bytes, from, rule, level);
          run(count_buckets<Tiling, Memory, Rule>, tiles, partition_threads, 0, from, rule, level);
          run(scatter<Tiling, Memory, Rule>, tiles, partition_threads, sizeof(Staging<Tiling>),
              from, to, rule, level);
          from.is_unnumbered = false;
          std::swap(from, to);
          buckets = level.buckets;
        });
    run(finish_buckets<Tiling, Memory, Rule>, count, partition_threads, sizeof(Binning<Tiling>),
        from, callers, rule, buckets, static_cast<unsigned>(indices));
    return run.status();
  }

 private:
  static constexpr std::size_t small_job = 1 << 23;

  /// A huge row gets fuller tiles: among so many buckets, a few that overflow hold nothing up.
  static unsigned fill_percent(PitchedRows rows, Division division) {
    return division.fill_percent + (rows.length >= 1 << 26 ? 10 : 0);
  }

  [[nodiscard]] std::size_t keys() const { return rows_.count * rows_.longest; }

  /// Calls `visit(level, parents, tiles)` for each, and returns the number of the last buckets.
  template <typename Visit>
  std::size_t for_each_level(Arena& arena, std::size_t indices, Visit visit) const {
    std::size_t parents = rows_.count;
    const Part* parts = nullptr;
    for (unsigned left = levels_; left-- > 0;) {
      const std::size_t length = last_length_ * static_cast<std::size_t>(std::pow(fan_out_, left));
      const std::size_t tiles = keys() / Tiling::size + parents;
      const std::size_t buckets = keys() / length + parents;
      // Only the last buckets have to be even, since each level measures its parents.
      // A curve is too rough for that, and among few buckets it is no quicker than a bisection.
      const bool has_curves = left > 0 && fan_out_ > most_buckets_ / 10.0;
      const Level<Word> level{rows_,
                              parts,
                              length,
                              most_buckets_,
                              left == 0 ? samples_ : 16U,
                              static_cast<unsigned>(indices),
                              arena.take<PartTile>(tiles),
                              arena.take<Part>(buckets),
                              arena.take<Word>(buckets),
                              has_curves ? arena.take<Line>(parents * partition_threads) : nullptr,
                              arena.take<unsigned>(buckets),
                              arena.take<unsigned>(buckets)};
      visit(level, parents, tiles);
      parents = buckets;
      parts = level.buckets;
    }
    return parents;
  }

  RowRange rows_;
  unsigned most_buckets_;
  unsigned samples_;
  std::size_t last_length_;
  unsigned levels_ = 1;
  double fan_out_ = 1;
};

}  // namespace hipladder::detail
