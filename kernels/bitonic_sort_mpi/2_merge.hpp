// Rung 2: both parts are sorted already, so one merge does the work of the flip and the sort.
#pragma once

#include <utility>

#include "kernels/bitonic_sort_mpi/network.hpp"

namespace hipladder::bitonic_mpi {

inline constexpr unsigned keys_per_thread = 4;

template <typename Code>
struct Run {
  const Code* keys;
  std::size_t count;
};

/// How many of the first `place` keys of the merge come from `a`. Of equal keys, `a`'s go first.
template <typename Code>
__device__ inline std::size_t taken_from_a(Run<Code> a, Run<Code> b, std::size_t place) {
  std::size_t least = place > b.count ? place - b.count : 0;
  std::size_t most = place < a.count ? place : a.count;
  while (least < most) {
    const std::size_t guess = (least + most) / 2;
    // The guess is too low if the next key of `a` goes before the last one that `b` would give.
    if (a.keys[guess] <= b.keys[place - guess - 1]) {
      least = guess + 1;
    } else {
      most = guess;
    }
  }
  return least;
}

/// Writes `count` keys of the merge of `a` and `b`, after skipping the first `skipped`.
template <typename Code>
__global__ void merge(Run<Code> a, Run<Code> b, std::size_t skipped, Code* out, std::size_t count) {
  const std::size_t start = global_index() * keys_per_thread;
  if (start >= count) return;

  std::size_t i = taken_from_a(a, b, skipped + start);
  std::size_t j = skipped + start - i;
  for (std::size_t at = start; at < start + keys_per_thread && at < count; ++at) {
    const bool takes_a = j == b.count || (i < a.count && a.keys[i] <= b.keys[j]);
    out[at] = takes_a ? a.keys[i++] : b.keys[j++];
  }
}

/// Exchanges `count` keys, and merges into `spare`, which then changes places with the job's array.
template <typename Code>
void exchange_and_merge(HipSample& gpu, Job<Code>& job, Pair pair, std::size_t count,
                        Code*& spare) {
  const Run<Code> own{job.keys, job.count};
  const Run<Code> theirs{exchange_keys(gpu, job, pair, count), count};
  gpu.launch(merge<Code>, blocks_for(job.count, default_block * keys_per_thread), default_block, 0,
             own, theirs, pair.is_low ? 0 : count, spare, job.count);
  std::swap(job.keys, spare);
}

/// Room for a partner's keys, and then for the merge.
template <typename Code>
std::size_t two_shares(const Job<Code>& job) {
  return 2 * one_share(job);
}

template <typename Code>
Code* second_share(const HipSample& gpu, const Job<Code>& job) {
  return gpu.scratch<Code>() + one_share(job) / sizeof(Code);
}

template <typename Code>
void sort_by_merges(HipSample& gpu, Job<Code>& job) {
  Code* spare = second_share(gpu, job);
  sort_across_ranks(gpu, job,
                    [&](Pair pair) { exchange_and_merge(gpu, job, pair, pair.high_count, spare); });
}

}  // namespace hipladder::bitonic_mpi
