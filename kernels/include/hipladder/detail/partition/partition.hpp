// A sort of long rows in scratch memory. Each level of a partition cuts its parts into buckets,
// from the caller's arrays into a copy or back, until a bucket fits in a tile.
#pragma once

#include <hipladder/detail/partition/finish.hpp>
#include <hipladder/detail/partition/scatter.hpp>
#include <hipladder/detail/partition/splitters.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// Fuller tiles waste fewer threads, but overflow more often. The balance is an H100's.
struct PartitionOptions {
  std::size_t indices = 0;  ///< Any index is below this.
  unsigned most_buckets = partition_threads;
  unsigned fill_percent = 60;
  unsigned samples = 32;  ///< At least, for each bucket of the last level, if a tile holds them.
  unsigned seed = unforeseeable();
  const Survey* survey = nullptr;  ///< If it finds the keys narrow, the partition does nothing.
};

/// A key and its value, past which a tile would hold too few.
inline constexpr std::size_t largest_partitioned_item = 32;

/// Places within a row have 32 bits, with room for a tile beyond the end.
inline constexpr std::size_t longest_partitioned_row = std::size_t{1} << 31;

/// Sorts the rows of a Memory under a Rule of words.
template <typename Run, typename Memory, typename Rule>
void partition(Run& run, Sides<Memory> sides, Rule rule, PartitionOptions options) {
  using Tiling = typename PartitionTiling<Memory, Rule>::type;
  using Word = typename Tiling::Item;
  const RowRange rows = sides.rows;
  const std::size_t keys = rows.count * rows.longest;
  const Side<Memory> callers{sides.from.memory, true, false};

  // A huge row gets fuller tiles: among so many buckets, a few that overflow hold nothing up.
  const std::size_t last_length =
      std::size_t{Tiling::size} * (options.fill_percent + (rows.longest >= 1 << 26 ? 10 : 0)) / 100;
  // Past the first level, a parent may be a good deal longer than the mean. And a small job would
  // wait for any one bucket that overflows, so it needs all its samples.
  const auto most_at_once = static_cast<double>(
      at_most(options.most_buckets, keys < 1 << 23 ? Tiling::size / options.samples : SIZE_MAX));
  const auto last_buckets = static_cast<double>(divide_rounding_up(rows.longest, last_length));
  unsigned levels = 1;
  double fan_out = last_buckets;
  while (fan_out > (levels == 1 ? most_at_once : 0.75 * options.most_buckets))
    fan_out = std::ceil(std::pow(last_buckets, 1.0 / ++levels));
  // The first level bisects most often, and an eighth step would meet many bank conflicts.
  if (levels == 2)
    fan_out =
        std::fmax(fan_out, std::fmin(std::ceil(last_buckets / 128), 0.75 * options.most_buckets));

  std::size_t parents = rows.count;
  const Part* parts = nullptr;
  Arena& arena = run.scratch;
  for (unsigned left = levels; left-- > 0; sides.swap()) {
    const std::size_t length = last_length * static_cast<std::size_t>(std::pow(fan_out, left));
    const std::size_t tiles = keys / Tiling::size + parents;
    const std::size_t buckets = keys / length + parents;
    // Only the last buckets have to be even, since each level measures its parents.
    const Level<Word> level{rows,
                            parts,
                            length,
                            options.most_buckets,
                            left == 0 ? options.samples : 16U,
                            static_cast<unsigned>(options.indices),
                            options.seed,
                            options.survey,
                            arena.take<PartTile>(tiles),
                            arena.take<Part>(buckets),
                            arena.take<Word>(buckets),
                            arena.take<unsigned>(buckets),
                            arena.take<unsigned>(buckets)};
    run(HIPLADDER_KERNEL(choose_splitters<Tiling, Memory, Rule>),
        {parents, partition_threads, Tiling::shared_bytes}, sides.from, rule, level);
    run(HIPLADDER_KERNEL(count_buckets<Tiling, Memory, Rule>), {tiles, partition_threads},
        sides.from, rule, level);
    run(HIPLADDER_KERNEL(scatter<Tiling, Memory, Rule>),
        {tiles, partition_threads, sizeof(Staging<Tiling>)}, sides.from, sides.to, rule, level);
    parents = buckets;
    parts = level.buckets;
  }
  run(HIPLADDER_KERNEL(finish_buckets<Tiling, Memory, Rule>),
      {parents, partition_threads, sizeof(Binning<Tiling>)}, sides.from, callers, rule, parts,
      options.survey);
}

}  // namespace hipladder::detail
