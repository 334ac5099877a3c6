// The last kernel of a partition: a block sorts a bucket.
//
// Its words lie between two known splitters, so a word's value says roughly where it belongs. The
// block deals them into bins by that guess, which leaves only neighbours out of order. The network
// then sorts windows twice as long as the fullest bin, and merges the halves of neighbouring ones.
// Where the guess is bad, the full bins are split, or else the window grows up to the whole tile.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/partition/level.hpp>

#include <cstddef>

namespace hipladder::detail {

template <typename Tiling>
struct Binning {
  static constexpr unsigned bins_per_thread = bins_in<Tiling> / partition_threads;
  static constexpr unsigned usual = Tiling::slots / 2 + 1;  ///< A thread's window serves so many.
  using OwnBins = Chunk<unsigned, bins_per_thread>;

  OwnBins bins[partition_threads];
  typename Tiling::Item words[Tiling::padded(Tiling::size - 1) + 1];
  unsigned fullest;  ///< Or more.
  /// For each full bin, the bits of its longest distance, with the sign.
  unsigned widths[sizeof(typename Tiling::Item) > 4 ? 2 * partition_threads : 1];

  [[nodiscard]] __device__ unsigned& bin(unsigned number) {
    return reinterpret_cast<unsigned*>(bins)[number];
  }
};

/// How `count` binned words lie in a tile: after `margin` zeros, and padded to whole windows.
struct Windows {
  unsigned stages;
  unsigned margin;  ///< Half a window, or 0 if there is only one.
  unsigned end;

  template <typename Tiling>
  static __device__ __forceinline__ Windows for_bins(unsigned fullest, unsigned count) {
    unsigned stages = bits_for(fullest - 1) + 1;
    unsigned margin = 1U << stages >> 1;
    if (4 * margin >= count || margin + count > Tiling::size) {
      stages = bits_for(count > Tiling::slots ? count : Tiling::slots);
      margin = 0;
    }
    return {stages, margin, (margin + count + low_mask(stages)) & ~low_mask(stages)};
  }
};

/// Deals `count` words into shared memory, bin by bin. Each bin then holds where it ends.
template <typename Tiling, typename BinAt>
__device__ __forceinline__ Windows deal(Binning<Tiling>& shared,
                                        const typename Tiling::Item (&words)[Tiling::slots],
                                        unsigned count, BinAt bin_at) {
  constexpr unsigned usual = Binning<Tiling>::usual;
  shared.bins[threadIdx.x] = {};
  if (threadIdx.x == 0) shared.fullest = usual;
  __syncthreads();
  if (threadIdx.x == 0) shared.widths[0] = 0;
  for_each_slot<Tiling::slots>(count,
                               [&](unsigned slot) { atomicAdd(&shared.bin(bin_at(slot)), 1U); });
  __syncthreads();

  typename Binning<Tiling>::OwnBins own = shared.bins[threadIdx.x];
  unsigned sum = 0;
  unsigned fullest = 0;
  HIPLADDER_UNROLL
  for (unsigned& bin : own.elements) {
    fullest = bin > fullest ? bin : fullest;
    sum += bin;
    bin = sum - bin;
  }
  if (fullest > usual) atomicMax(&shared.fullest, fullest);
  const unsigned before = sum_before<partition_threads>(sum);
  const Windows windows = Windows::for_bins<Tiling>(shared.fullest, count);
  HIPLADDER_UNROLL
  for (unsigned& bin : own.elements) bin += before + windows.margin;
  shared.bins[threadIdx.x] = own;
  __syncthreads();

  for_each_slot<Tiling::slots>(count, [&](unsigned slot) {
    const unsigned place = atomicAdd(&shared.bin(bin_at(slot)), 1U);
    copy_item(shared.words[Tiling::padded(place)], words[slot]);
  });
  return windows;
}

/// Gives dealt words new bins. A full bin has as many as its share of the tile, and a word picks
/// among them by its distance from the bin's first word.
template <typename Tiling>
__device__ __forceinline__ void split_bins(Binning<Tiling>& shared,
                                           const typename Tiling::Item (&words)[Tiling::slots],
                                           unsigned (&bins)[Tiling::slots], unsigned count,
                                           unsigned margin) {
  constexpr unsigned usual = Binning<Tiling>::usual;
  const auto for_each_word = [&](auto visit) {
    for_each_slot<Tiling::slots>(count, [&](unsigned slot) {
      const unsigned start = bins[slot] > 0 ? shared.bin(bins[slot] - 1) - margin : 0;
      const unsigned length = shared.bin(bins[slot]) - margin - start;
      visit(slot, start, length > usual ? length : 0, shared.widths[start / usual]);
    });
  };
  const auto first_word = [&](unsigned start) {
    return shared.words[Tiling::padded(margin + start)].key;
  };
  for (unsigned slot = 0; slot < 2; ++slot) shared.widths[item_in(slot)] = 0;
  __syncthreads();

  for_each_word([&](unsigned slot, unsigned start, unsigned length, unsigned& widest) {
    if (length == 0) return;
    unsigned width = 0;
    const auto compare = [&](unsigned shift, std::uint64_t own, std::uint64_t first) {
      if (own != first)
        width = shift + at_most(bit_width(own < first ? first - own : own - first) + 1, 64);
    };
    for_each_piece(compare, words[slot].key, first_word(start));
    atomicMax(&widest, width);
  });
  __syncthreads();

  for_each_word([&](unsigned slot, unsigned start, unsigned length, unsigned width) {
    unsigned fraction = item_in(slot) * 0x9e3779b1U >> 16;  // Identical words can go anywhere.
    const auto pick = [&](unsigned shift, std::uint64_t own, std::uint64_t first) {
      const unsigned spare = (shift - width) % 64;  // With none, a distance might overflow.
      if (width > shift) fraction = (spare == 0 ? own : (own - first) << spare ^ 1ULL << 63) >> 48;
    };
    if (length > 0) for_each_piece(pick, words[slot].key, first_word(start));
    bins[slot] = (start + (fraction * length >> 16)) * bins_in<Tiling> / Tiling::size;
  });
  __syncthreads();
}

/// Whether the dealt words are in order already, as where each bin has one value.
template <typename Tiling, typename Rule>
__device__ __forceinline__ bool is_sorted(Binning<Tiling>& shared, const Rule& rule,
                                          Windows windows, unsigned count) {
  bool is_in_order = true;
  for_each_slot<Tiling::slots>(count - 1, [&](unsigned slot) {
    const unsigned place = windows.margin + item_in(slot);
    is_in_order &=
        !rule.before(shared.words[Tiling::padded(place + 1)], shared.words[Tiling::padded(place)]);
  });
  if (!is_in_order) atomicOr(&shared.widths[0], 1U);
  __syncthreads();
  return shared.widths[0] == 0;
}

/// Sorts the windows from `start` on. Past the start of the tile, their halves are already sorted.
template <typename Tiling, typename Rule>
__device__ __forceinline__ void sort_windows(typename Tiling::Item* shared, const Rule& rule,
                                             Windows windows, unsigned start) {
  using Word = typename Tiling::Item;
  constexpr unsigned half_size = Tiling::slots / 2;
  const unsigned first = start + RunLayout<Tiling>::thread_part(threadIdx.x, 0);
  const bool is_within_thread = windows.stages == Tiling::slot_bits;
  if (is_within_thread && first >= windows.end) return;

  Tile<Tiling, Rule, RowSpan<Tiling>> tile{rule, {}, shared, fresh_thread_index(), {}};
  const auto for_each_present = [&](auto visit) {
    HIPLADDER_UNROLL
    for (unsigned run = 0; run < Tiling::slots; run += half_size) {
      if (first + run >= windows.end) continue;
      Word* const words = shared + Tiling::padded(first + run);
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < half_size; ++i) visit(tile.slots[run + i], words[i]);
    }
  };
  HIPLADDER_UNROLL
  for (Word& word : tile.slots) word = absent_item<Rule, Word>();
  for_each_present([](Word& slot, Word& word) { slot = word; });

  // A change of layout goes through places that other threads load from, or store to.
  const bool collides = !is_within_thread && start > 0;
  if (collides) __syncthreads();
  tile.sort(fresh_scalar(windows.stages), start > 0 ? windows.stages - 1 : 0);
  if (collides) __syncthreads();
  for_each_present([](Word& slot, Word& word) { word = slot; });
}

/// Sorts `count` words that lie in two halves of a tile, `low` and `high` keys into the bucket.
template <typename Tiling, typename Memory, typename Rule>
__device__ __forceinline__ void sort_halves(const Side<Memory>& from, const Side<Memory>& to,
                                            const Rule& rule, const Part& bucket, unsigned low,
                                            unsigned high, unsigned count) {
  using Word = typename Tiling::Item;
  Binning<Tiling>& shared = *shared_memory<Binning<Tiling>>();
  const auto column_of = [&](unsigned slot) {
    constexpr unsigned half_slots = Tiling::slots / 2;
    return (slot < half_slots ? low : high) + threadIdx.x +
           std::size_t{slot % half_slots} * partition_threads;
  };

  Word words[Tiling::slots];
  load_words(from, rule, count, words, column_of);
  const auto bin_at = [&](unsigned slot) {
    return bucket.scale.bin_of(lead_of(rule, words[slot].key, bucket.origin));
  };
  Windows windows{};
  if constexpr (sizeof(Word) <= 4) {
    // Small words work their bins out twice, which frees the registers for a third block.
    windows = deal(shared, words, count, bin_at);
  } else {
    unsigned bins[Tiling::slots] = {};
    for_each_slot<Tiling::slots>(count, [&](unsigned slot) { bins[slot] = bin_at(slot); });
    for (unsigned splits = 0;; ++splits) {
      windows = deal(shared, words, count, [&](unsigned slot) { return bins[slot]; });
      // On an H100, a split costs as much as the passes of windows of over 2^7 words.
      if (windows.stages <= 7 || splits == 3) break;
      split_bins(shared, words, bins, count, windows.margin);
    }
  }
  for (unsigned i = threadIdx.x; i < windows.end - count; i += partition_threads) {
    const bool is_margin = i < windows.margin;
    shared.words[Tiling::padded(is_margin ? i : count + i)] =
        is_margin ? Word{} : absent_item<Rule, Word>();
  }
  __syncthreads();

  const bool may_be_sorted = sizeof(Word) <= 4 && windows.stages > Tiling::slot_bits + 2;
  const bool is_done = may_be_sorted && is_sorted(shared, rule, windows, count);
  for (unsigned start = 0; !is_done; start = windows.margin) {
    sort_windows<Tiling>(shared.words, rule, windows, start);
    __syncthreads();
    if (start == windows.margin) break;
  }
  store_words<Tiling::slots, at_most(Tiling::slots, 4)>(
      to.memory, rule, count,
      [&](unsigned slot) { return shared.words[Tiling::padded(windows.margin + item_in(slot))]; },
      column_of);
}

/// A bucket that overflows its tile is rare. It goes through a network whose keys are halves of a
/// tile, and whose comparator sorts two of them as one. A thread loads only what it stored itself.
template <typename Tiling, typename Memory, typename Rule>
__global__ HIPLADDER_BOUNDS(partition_threads, light_blocks<Tiling>) HIPLADDER_INLINE_CALLS
    void finish_buckets(Side<Memory> from, Side<Memory> to, Rule rule, const Part* buckets,
                        const Survey* survey) {
  constexpr unsigned half_size = Tiling::size / 2;
  wait_for_earlier_launch();
  if (is_narrow(survey)) return;
  const Part bucket = buckets[gridDim.x - 1 - blockIdx.x];
  if (bucket.length == 0 || (bucket.is_uniform && from.is_callers)) return;
  from = from.at(bucket.start, bucket.gap);
  to = to.at(bucket.start, bucket.gap);
  if (bucket.is_uniform) return fill(from, to, bucket.length);

  const auto halves = static_cast<unsigned>(divide_rounding_up(bucket.length, half_size));
  const auto length_of = [&](unsigned piece) {
    return piece < halves
               ? static_cast<unsigned>(at_most(bucket.length - piece * half_size, half_size))
               : 0;
  };
  unsigned stage = 0;
  for (network::Pass pass{0, true};;) {
    for (unsigned low = 0; low < halves; ++low) {
      const auto high = static_cast<unsigned>(low ^ pass.partner_mask());
      if (high < low || (stage > 0 && high >= halves)) continue;
      sort_halves<Tiling>(from, to, rule, bucket, low * half_size, high * half_size,
                          length_of(low) + length_of(high));
    }
    pass = pass.bit > 0 ? network::Pass{pass.bit - 1, false} : network::Pass{++stage, true};
    if (halves <= 1U << stage) return;
    from = to;
  }
}

}  // namespace hipladder::detail
