// A level's first kernel. A block sorts a sample of its parent, and cuts that into equal pieces. So
// the buckets come out about even, however the keys are spread. Where the sample shows an even
// spread, equal ranges of values do as well, and a key then needs no search to find its bucket.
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

  [[nodiscard]] __device__ auto lead(unsigned rank) const {
    return lead_of(rule, words[Tiling::padded(rank)].key, row_length);
  }

  /// Whether this thread sees a range of `even` with more of the sample than chance explains.
  [[nodiscard]] __device__ bool sees_crowd(BinScale even) const {
    const float mean = static_cast<float>(size) / static_cast<float>(buckets);
    const auto most = static_cast<unsigned>(mean + 4 * sqrtf(mean));
    bool is_crowded = false;
    for (unsigned rank = threadIdx.x; rank + most < size; rank += partition_threads)
      is_crowded |= even.bin_of(lead(rank)) == even.bin_of(lead(rank + most));
    return is_crowded;
  }

  /// For the bins of a bucket that reaches from `low` to `high`. The outer ones go a little
  /// further.
  template <typename Lead>
  [[nodiscard]] __device__ BinScale bins(unsigned bucket, Lead low, Lead high) const {
    const Lead margin = (high - low) / 4;
    if (bucket == 0) low -= at_most(margin, low);
    if (bucket + 1 == buckets) high += at_most(margin, ~high);
    return BinScale::between(low, high, bins_in<Tiling>);
  }

  [[nodiscard]] __device__ BinScale bins_between_cuts(unsigned bucket) const {
    return bins(bucket, lead_of(rule, cut(bucket).key, row_length),
                lead_of(rule, cut(bucket + 1).key, row_length));
  }

  [[nodiscard]] __device__ BinScale bins_of_range(unsigned bucket, BinScale even) const {
    using Lead = decltype(lead(0));
    return bins(bucket, static_cast<Lead>(even.start_of(bucket)),
                static_cast<Lead>(even.start_of(bucket + 1)));
  }
};

/// Leaves `size` words of a parent in shared memory, sorted.
template <typename Tiling, typename Memory, typename Rule>
__device__ __forceinline__ void take_sample(const Side<Memory>& from, const Rule& rule,
                                            const Part& parent, unsigned size) {
  using Word = typename Tiling::Item;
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
}

template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(partition_threads, 2) HIPLADDER_INLINE_CALLS
    void choose_splitters(Side<Memory> from, Rule rule, Level<typename Tiling::Item> level) {
  __shared__ unsigned crowds;
  wait_for_earlier_launch();
  const std::size_t number = blockIdx.x;
  const Part parent = level.parent(number);
  const std::size_t end = parent.start + parent.length;
  const auto buckets = static_cast<unsigned>(
      at_most(divide_rounding_up(parent.length, level.bucket_length), level.most_buckets));
  const auto first_bucket = static_cast<unsigned>(parent.start / level.bucket_length + number);
  const std::size_t last_bucket = end / level.bucket_length + number;
  for (std::size_t unused = std::size_t{first_bucket} + buckets + threadIdx.x;
       unused <= last_bucket; unused += partition_threads) {
    level.buckets[unused] = {end, parent.gap, 0, false, {}};
  }

  BinScale even{};
  if (buckets > 0) {
    const std::size_t wanted =
        network::padded_length(std::size_t{buckets} * level.samples_per_bucket);
    const auto size = static_cast<unsigned>(at_most(at_most(wanted, Tiling::size), parent.length));
    if (threadIdx.x == 0) crowds = 0;
    take_sample<Tiling>(from, rule, parent, size);
    const Sample<Tiling, Rule> sample{rule, shared_memory<typename Tiling::Item>(), size, buckets,
                                      level.row_length};
    even = BinScale::between(sample.lead(0), sample.lead(size - 1), buckets);
    if (sample.sees_crowd(even)) atomicAdd(&crowds, 1U);
    __syncthreads();
    if (crowds > 0) even.factor = 0;

    if (const unsigned own = threadIdx.x; own < buckets) {
      const bool is_uniform =
          crowds > 0 && (sample.is_between_twins(own) || sample.ends_at_zero(own));
      level.buckets[first_bucket + own] = {
          end, parent.gap, 0, is_uniform,
          crowds > 0 ? sample.bins_between_cuts(own) : sample.bins_of_range(own, even)};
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
    level.tiles[first_tile + i] = {parent.start, parent.gap, column, length,
                                   first_bucket, buckets,    even};
  }
}

}  // namespace hipladder::detail
