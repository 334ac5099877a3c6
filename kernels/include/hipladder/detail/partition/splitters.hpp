// A level's first kernel. A block sorts a sample of its parent, and cuts that into equal pieces. So
// the buckets come out about even, however the keys are spread. Where the sample shows an even
// spread, a key's value gives its bucket with no search.
#pragma once

#include <hipladder/detail/partition/level.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// One key from each even stretch. The seed is new for each call, so no keys can mislead every
/// sample. The result does not depend on the splitters.
constexpr unsigned sample_column(unsigned sample, unsigned stretch, unsigned seed) {
  unsigned hash = (sample + seed + 1) * 0x9e3779b1U;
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
  Origin origin;

  /// The end of a piece. Cut 0 is the sample's start.
  [[nodiscard]] __device__ __forceinline__ Word cut(unsigned number) const {
    return words[Tiling::padded(number * (size - 1) / buckets)];
  }

  /// Whether both of a bucket's splitters would be the same word. It then holds that word alone.
  [[nodiscard]] __device__ __forceinline__ bool is_between_twins(unsigned bucket) const {
    return bucket > 0 && bucket + 1 < buckets && !rule.before(cut(bucket), cut(bucket + 1));
  }

  [[nodiscard]] __device__ __forceinline__ bool ends_at_zero(unsigned bucket) const {
    return bucket + 1 < buckets && !rule.before(Word{}, cut(bucket + 1));
  }

  [[nodiscard]] __device__ __forceinline__ Word splitter(unsigned bucket) const {
    Word word = cut(bucket + 1);
    if (is_between_twins(bucket + 1) && !is_between_twins(bucket) && !ends_at_zero(bucket)) {
      decrement(word.key);
    }
    return word;
  }

  [[nodiscard]] __device__ __forceinline__ auto lead(unsigned rank) const {
    return lead_of(rule, words[Tiling::padded(rank)].key, origin);
  }

  /// Whether equal ranges of values would give a bucket too much of the sample. Every thread calls.
  [[nodiscard]] __device__ __forceinline__ bool is_crowded(BinScale even) const {
    __shared__ unsigned crowds;
    if (threadIdx.x == 0) crowds = 0;
    __syncthreads();
    const float mean = static_cast<float>(size) / static_cast<float>(buckets);
    const auto most = static_cast<unsigned>(mean + 4 * sqrtf(mean));
    bool sees_one = false;
    HIPLADDER_NO_UNROLL
    for (unsigned rank = threadIdx.x; rank + most < size; rank += partition_threads)
      sees_one |= even.bin_of(lead(rank)) == even.bin_of(lead(rank + most));
    if (sees_one) atomicAdd(&crowds, 1U);
    __syncthreads();
    return crowds > 0;
  }

  /// Over the sample's range. A few outliers do not stretch it, and go to the outer bins.
  [[nodiscard]] __device__ __forceinline__ BinScale scale() const {
    const auto low = lead(size / 256);
    const auto high = lead(size - 1 - size / 256);
    const std::uint64_t margin = (high - low) / 254;
    return BinScale::between(low - at_most(margin, low - lead(0)),
                             high + at_most(margin, lead(size - 1) - high), buckets);
  }

  /// Over a bucket's range of leads. The outer buckets go a little further.
  [[nodiscard]] __device__ __forceinline__ BinScale bins(unsigned bucket, std::uint64_t low,
                                                         std::uint64_t high) const {
    const std::uint64_t margin = (high - low) / 4;
    if (bucket == 0) low -= at_most(margin, low);
    if (bucket + 1 == buckets) high += at_most(margin, ~decltype(lead(0)){} - high);
    return BinScale::between(low, high, bins_in<Tiling>);
  }
};

/// Leaves `size` words of a parent in shared memory, sorted.
template <typename Tiling, typename Memory, typename Rule>
__device__ __forceinline__ void take_sample(const Side<Memory>& from, const Rule& rule,
                                            const Part& parent, unsigned size, unsigned seed) {
  using Word = typename Tiling::Item;
  const unsigned stretch = parent.length / size;
  const unsigned rest = parent.length % size;
  Word* const shared = shared_memory<Word>();
  Word words[Tiling::slots];
  load_words(from.at(parent.start, parent.gap), rule, size, words, [&](unsigned slot) {
    return sample_column(item_in(slot), stretch, seed) + (item_in(slot) * rest >> bits_for(size));
  });
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Tiling::slots; ++slot)
    shared[Tiling::padded(item_in(slot))] = words[slot];
  __syncthreads();
  // With smaller words, the tests for idle threads cost about as much as they save.
  const unsigned used = sizeof(Word) > 8 ? 1U << bits_for(size) : Tiling::size;
  sort_in_shared<Tiling>(shared, size, rule, threadIdx.x, used);
  __syncthreads();
}

template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(partition_threads, 2) HIPLADDER_INLINE_CALLS
    void choose_splitters(Side<Memory> from, Rule rule, Level<typename Tiling::Item> level) {
  wait_for_earlier_launch();
  if (is_narrow(level.survey)) return;
  const std::size_t number = blockIdx.x;
  const Part parent = level.parent(number);
  const std::size_t end = parent.start + parent.length;
  const auto buckets =
      static_cast<unsigned>(at_most(divide_rounding_up(parent.length, level.bucket_length),
                                    parent.is_uniform ? 0 : level.most_buckets));
  const auto first_bucket = static_cast<unsigned>(parent.start / level.bucket_length + number);
  // The numbers that are left stay empty, or else share a uniform parent out.
  for (std::size_t i = buckets + threadIdx.x;
       first_bucket + i <= end / level.bucket_length + number; i += partition_threads) {
    const std::size_t start =
        parent.is_uniform ? at_most(parent.start + i * level.bucket_length, end) : end;
    const auto length = static_cast<unsigned>(at_most(end - start, level.bucket_length));
    level.buckets[first_bucket + i] = {start, parent.gap, length, true};
  }

  Spread spread = Spread::uniform;
  BinScale scale{};
  Origin origin{};
  if (buckets > 0) {
    const std::size_t wanted =
        network::padded_length(std::size_t{buckets} * level.samples_per_bucket);
    const auto size = static_cast<unsigned>(at_most(at_most(wanted, Tiling::size), parent.length));
    take_sample<Tiling>(from, rule, parent, size, level.seed);
    const auto* const words = shared_memory<typename Tiling::Item>();
    origin = origin_of(words[0].key, words[Tiling::padded(size - 1)].key, level.indices);
    const Sample<Tiling, Rule> sample{rule, words, size, buckets, origin};
    scale = sample.scale();
    spread = sample.is_crowded(scale) ? Spread::crowded : Spread::even;

    if (const unsigned own = threadIdx.x; own < buckets) {
      Part bucket{end, parent.gap, 0, false, {}, origin};
      if (spread == Spread::even) {
        bucket.scale = sample.bins(own, scale.start_of(own), scale.start_of(own + 1));
      } else {
        const auto first = sample.cut(own).key, last = sample.cut(own + 1).key;
        bucket.is_uniform = sample.is_between_twins(own) || sample.ends_at_zero(own);
        bucket.origin = origin_of(first, last, level.indices);
        bucket.scale = sample.bins(own, lead_of(rule, first, bucket.origin),
                                   lead_of(rule, last, bucket.origin));
      }
      level.buckets[first_bucket + own] = bucket;
      level.splitters[first_bucket + own] = sample.splitter(own);
      level.lengths[first_bucket + own] = 0;
      level.filled[first_bucket + own] = 0;
    }
  }

  const std::size_t first_tile = parent.start / Tiling::size + number;
  for (std::size_t i = threadIdx.x; first_tile + i <= end / Tiling::size + number;
       i += partition_threads) {
    const auto column = static_cast<unsigned>(at_most(i * Tiling::size, parent.length));
    const auto length = static_cast<unsigned>(at_most(parent.length - column, Tiling::size));
    level.tiles[first_tile + i] = {parent.start, parent.gap, column, length, first_bucket,
                                   buckets,      spread,     scale,  origin};
  }
}

}  // namespace hipladder::detail
