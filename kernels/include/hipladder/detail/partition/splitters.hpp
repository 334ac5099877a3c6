// A level's first kernel. A block sorts a sample of its parent, and cuts that into equal pieces. So
// the buckets come out about even, however the keys are spread.
#pragma once

#include <hipladder/detail/partition/level.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// One key from each of `samples` even stretches, at a place that no natural pattern follows.
constexpr unsigned sample_column(unsigned sample, unsigned stretch) {
  unsigned hash = (sample + 1) * 0x9e3779b1U;
  hash = (hash ^ hash >> 15) * 0x85ebca6bU;
  return sample * stretch + static_cast<unsigned>(std::uint64_t{hash} * stretch >> 32);
}

/// A sorted sample in shared memory, cut into `buckets` pieces.
template <typename Tiling, typename Rule>
struct Sample {
  using Word = typename Tiling::Item;

  const Rule& rule;
  const Word* words;
  unsigned size;
  unsigned buckets;
  unsigned row_length;

  /// The end of a piece. Cut 0 is the sample's start.
  [[nodiscard]] __device__ Word cut(unsigned number) const {
    return words[Tiling::padded(number * (size - 1) / buckets)];
  }

  /// Whether both of a bucket's splitters would be the same word. It then holds that word alone.
  [[nodiscard]] __device__ bool is_between_twins(unsigned bucket) const {
    return bucket > 0 && bucket + 1 < buckets && !rule.before(cut(bucket), cut(bucket + 1));
  }

  [[nodiscard]] __device__ bool ends_at_zero(unsigned bucket) const {
    return bucket + 1 < buckets && !rule.before(Word{}, cut(bucket + 1));
  }

  [[nodiscard]] __device__ Word splitter(unsigned bucket) const {
    Word word = cut(bucket + 1);
    if (is_between_twins(bucket + 1) && !is_between_twins(bucket) && !ends_at_zero(bucket)) {
      decrement(word.key);
    }
    return word;
  }

  /// The outer buckets reach a little past the sample.
  [[nodiscard]] __device__ BinScale scale(unsigned bucket) const {
    auto low = lead_of(rule, cut(bucket).key, row_length);
    auto high = lead_of(rule, cut(bucket + 1).key, row_length);
    const auto margin = (high - low) / 4;
    if (bucket == 0) low -= at_most(margin, low);
    if (bucket + 1 == buckets) high += at_most(margin, ~high);
    return BinScale::between(low, high, Tiling::size >> BIN_SHIFT);
  }
};

template <typename Tiling, typename Memory, typename Rule>
__global__ __launch_bounds__(partition_threads) HIPLADDER_INLINE_CALLS
    void choose_splitters(Side<Memory> from, Rule rule, Level<typename Tiling::Item> level,
                          unsigned row_length) {
  using Word = typename Tiling::Item;
  wait_for_earlier_launch();
  const std::size_t number = blockIdx.x;
  const Part parent = level.parent(number);
  const std::size_t end = parent.start + parent.length;
  const auto buckets = static_cast<unsigned>(
      at_most(divide_rounding_up(parent.length, level.bucket_length), level.most_buckets));
  const auto first_bucket = static_cast<unsigned>(parent.start / level.bucket_length + number);

  const std::size_t first_tile = parent.start / Tiling::size + number;
  for (std::size_t i = threadIdx.x; first_tile + i <= end / Tiling::size + number;
       i += partition_threads) {
    const auto column = static_cast<unsigned>(at_most(i * Tiling::size, parent.length));
    const auto length = static_cast<unsigned>(at_most(parent.length - column, Tiling::size));
    level.tiles[first_tile + i] = {parent.start, parent.gap, column, length, first_bucket, buckets};
  }
  const std::size_t last_bucket = end / level.bucket_length + number;
  for (std::size_t unused = std::size_t{first_bucket} + buckets + threadIdx.x;
       unused <= last_bucket; unused += partition_threads) {
    level.buckets[unused] = {end, parent.gap, 0, false, {}};
  }
  if (buckets == 0) return;

  const std::size_t wanted =
      network::padded_length(std::size_t{buckets} * level.samples_per_bucket);
  const auto size = static_cast<unsigned>(at_most(at_most(wanted, Tiling::size), parent.length));
  const unsigned stretch = parent.length / size;
  const unsigned rest = parent.length % size;
  Word* const shared = shared_memory<Word>();
  Word words[Tiling::slots];
  load_words(from.at(parent.start, parent.gap), rule, size, words, [&](unsigned slot) {
    return sample_column(item_in(slot), stretch) + (item_in(slot) * rest >> bits_for(size));
  });
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Tiling::slots; ++slot)
    shared[Tiling::padded(item_in(slot))] = words[slot];
  __syncthreads();
  sort_in_shared<Tiling>(shared, size, rule, threadIdx.x);
  __syncthreads();

  const unsigned own = threadIdx.x;
  if (own >= buckets) return;
  const Sample<Tiling, Rule> sample{rule, shared, size, buckets, row_length};
  const bool is_uniform = sample.is_between_twins(own) || sample.ends_at_zero(own);
  level.buckets[first_bucket + own] = {end, parent.gap, 0, is_uniform, sample.scale(own)};
  level.splitters[first_bucket + own] = sample.splitter(own);
  level.lengths[first_bucket + own] = 0;
  level.filled[first_bucket + own] = 0;
}

}  // namespace hipladder::detail
