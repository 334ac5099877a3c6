// A level's other two kernels. One counts each bucket's items, and one moves them there.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/partition/level.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// A word finds its bucket by bisection. Its *path* has a bit for each step, the first one lowest,
/// and so is the bucket's number backwards. With no bisection, the path is the number itself.
template <typename Word>
struct Classifier {
  /// After d steps, the next splitter is at 2^d + path. So the first six meet no bank conflict.
  Word tree[partition_threads];
  unsigned counts[partition_threads];  ///< By path.
};

/// The low `bits` bits of `value` in reverse order, and the others as they are.
__device__ __forceinline__ unsigned backwards(unsigned value, unsigned bits) {
  return (value & ~low_mask(bits)) | reverse_bits(value) >> 1 >> (31 - bits);
}

__device__ __forceinline__ unsigned path_of_bucket(unsigned bucket, const PartTile& tile) {
  return tile.spread == Spread::crowded ? backwards(bucket, bits_for(tile.buckets)) : bucket;
}

/// Loads a tile, and finds each word's path. The counts are then zero.
template <typename Tiling, typename Memory, typename Rule, typename Word>
__device__ __forceinline__ void classify(const Side<Memory>& from, const Rule& rule,
                                         const Level<Word>& level, const PartTile& tile,
                                         Word (&words)[Tiling::slots],
                                         unsigned (&paths)[Tiling::slots],
                                         Classifier<Word>& shared) {
  const unsigned depth = bits_for(tile.buckets);
  const unsigned node = threadIdx.x;
  Word splitter = absent_item<Rule, Word>();
  if (tile.spread == Spread::crowded && node > 0 && node >> depth == 0) {
    const unsigned rank = backwards(node, depth);  // The node's leading one leads to the middle.
    if (rank < tile.buckets) splitter = level.splitters[tile.first_bucket + rank - 1];
  }
  const std::size_t first = tile.column + threadIdx.x;
  load_words(from.at(tile.start, tile.gap), rule, tile.length, words,
             [&](unsigned slot) { return first + std::size_t{slot} * partition_threads; });
  shared.tree[node] = splitter;
  shared.counts[node] = 0;
  __syncthreads();

  if (tile.spread != Spread::crowded) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Tiling::slots; ++slot)
      paths[slot] = tile.scale.bin_of(lead_of(rule, words[slot].key, tile.origin));
    return;
  }

  // Counted in bytes, a step is a load, a comparison and an addition.
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Tiling::slots; ++slot)
    paths[slot] = rule.before(shared.tree[1], words[slot]) ? sizeof(Word) : 0;
  HIPLADDER_NO_UNROLL
  for (unsigned bit = 2 * sizeof(Word); bit < sizeof(Word) << depth; bit *= 2) {
    const char* const nodes = reinterpret_cast<const char*>(shared.tree) + bit;
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Tiling::slots; ++slot) {
      if (rule.before(*reinterpret_cast<const Word*>(nodes + paths[slot]), words[slot]))
        paths[slot] += bit;
    }
  }
  HIPLADDER_UNROLL
  for (unsigned& path : paths) path /= sizeof(Word);
}

template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(partition_threads, light_blocks<Tiling>) HIPLADDER_INLINE_CALLS
    void count_buckets(Side<Memory> from, Rule rule, Level<typename Tiling::Item> level) {
  __shared__ Classifier<typename Tiling::Item> shared;
  wait_for_earlier_launch();
  if (is_narrow(level.survey)) return;
  // Last first, to start on the keys that are still cached, and to leave the first for the scatter.
  const PartTile tile = level.tiles[gridDim.x - 1 - blockIdx.x];
  if (tile.length == 0 || tile.spread == Spread::uniform) return;

  typename Tiling::Item words[Tiling::slots];
  unsigned paths[Tiling::slots];
  classify<Tiling>(from, rule, level, tile, words, paths, shared);
  for_each_slot<Tiling::slots, Tiling::slots>(
      tile.length, [&](unsigned slot) { atomicAdd(&shared.counts[paths[slot]], 1U); });
  __syncthreads();
  const unsigned count = shared.counts[path_of_bucket(threadIdx.x, tile)];
  if (count > 0) atomicAdd(&level.lengths[tile.first_bucket + threadIdx.x], count);
}

/// A tile in shared memory, bucket by bucket, so that neighbouring threads store neighbours.
template <typename Tiling>
struct Staging {
  typename Tiling::Item words[Tiling::size];
  std::uint16_t paths[Tiling::size];
  Classifier<typename Tiling::Item> classifier;  ///< Its counts turn into the buckets' starts here.
  unsigned shifts[partition_threads];            ///< From a place here to one in the parent.
};

template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(partition_threads, 2) HIPLADDER_INLINE_CALLS
    void scatter(Side<Memory> from, Side<Memory> to, Rule rule,
                 Level<typename Tiling::Item> level) {
  constexpr unsigned slots = Tiling::slots;
  Staging<Tiling>& staging = *shared_memory<Staging<Tiling>>();
  unsigned* const starts = staging.classifier.counts;
  wait_for_earlier_launch();
  if (is_narrow(level.survey)) return;
  const PartTile tile = level.tiles[blockIdx.x];
  if (tile.length == 0) return;
  if (tile.spread == Spread::uniform) {
    return fill(from.at(tile.start, tile.gap), to.at(tile.start + tile.column, tile.gap),
                tile.length);
  }
  const unsigned own = tile.first_bucket + threadIdx.x;
  const unsigned own_path = path_of_bucket(threadIdx.x, tile);
  const unsigned length = threadIdx.x < tile.buckets ? level.lengths[own] : 0;

  // The order within a bucket does not matter, so plain atomics can hand out the ranks.
  typename Tiling::Item words[slots];
  unsigned places[slots];  // A rank above 16 bits of path, and then a place.
  classify<Tiling>(from, rule, level, tile, words, places, staging.classifier);
  for_each_slot<slots, slots>(tile.length, [&](unsigned slot) {
    places[slot] += atomicAdd(&starts[places[slot]], 1U) << 16;
  });
  __syncthreads();

  const unsigned count = starts[own_path];
  const unsigned filled = count > 0 ? atomicAdd(&level.filled[own], count) : 0;
  const std::uint64_t sums = sum_before<partition_threads>(std::uint64_t{length} << 32 | count);
  const auto in_staging = static_cast<unsigned>(sums);
  const auto in_parent = static_cast<unsigned>(sums >> 32);
  starts[own_path] = in_staging;
  if (tile.column == 0 && threadIdx.x < tile.buckets) {
    level.buckets[own].start = tile.start + in_parent;
    level.buckets[own].length = length;
  }
  __syncthreads();

  HIPLADDER_UNROLL
  for (unsigned& place : places) place += starts[place & 0xffff] << 16;
  staging.shifts[own_path] = in_parent + filled - in_staging;
  for_each_slot<slots, slots>(tile.length, [&](unsigned slot) {
    copy_item(staging.words[places[slot] >> 16], words[slot]);
    staging.paths[places[slot] >> 16] = static_cast<std::uint16_t>(places[slot]);
  });
  __syncthreads();
  store_words<slots, slots>(
      to.at(tile.start, tile.gap).memory, rule, tile.length,
      [&](unsigned slot) { return staging.words[item_in(slot)]; },
      [&](unsigned slot) { return staging.shifts[staging.paths[item_in(slot)]] + item_in(slot); });
}

}  // namespace hipladder::detail
