// What the rungs share: the flip-and-disperse network, with a rank's part in place of each key.
#pragma once

#include <hipladder/network.hpp>
#include <hipladder/sort.hpp>

#include <cstddef>
#include <type_traits>

#include "kernels/bitonic_sort_mpi/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::bitonic_mpi {

/// Two ranks on one comparator, as one of them sees it.
struct Pair {
  unsigned partner;
  bool is_low;             ///< Whether this is the low rank, which keeps the lesser keys.
  std::size_t high_count;  ///< The high rank's number of keys. The low rank has at least as many.
};

template <typename Code>
KeyCodec<Code> codec_of(const Job<Code>& job) {
  using Float = std::conditional_t<sizeof(Code) == 4, float, double>;
  if (job.type == KeyType::f32 || job.type == KeyType::f64) return codec_for<Float>(job.increasing);
  if (job.type == KeyType::u32 || job.type == KeyType::u64) return codec_for<Code>(job.increasing);
  return codec_for<std::make_signed_t<Code>>(job.increasing);
}

template <typename Code>
__global__ void recode(Code* keys, std::size_t count, KeyCodec<Code> codec, bool encodes) {
  const std::size_t i = global_index();
  if (i < count) keys[i] = encodes ? codec.encode(keys[i]) : codec.decode(keys[i]);
}

/// Turns keys into unsigned codes whose increasing order is the one asked for, or codes into keys.
template <typename Code>
void recode_part(HipSample& gpu, Job<Code>& job, bool encodes) {
  const KeyCodec<Code> codec = codec_of(job);
  if (codec.is_identity()) return;
  gpu.launch(recode<Code>, blocks_for(job.count), default_block, 0, job.keys, job.count, codec,
             encodes);
}

template <typename Code>
void sort_part(HipSample& gpu, Job<Code>& job) {
  gpu.launched(sort(job.keys, job.count, Ascending{}, gpu.stream().get()),
               sort_launch_count<Code>(job.count));
}

/// Every rank runs this. `compare(pair)` must leave both parts sorted, and the lesser keys on the
/// low rank.
template <typename Code, typename Compare>
void sort_across_ranks(HipSample& gpu, Job<Code>& job, Compare compare) {
  recode_part(gpu, job, true);
  sort_part(gpu, job);
  network::for_each_pass(network::stage_count(job.layout.ranks), [&](network::Pass pass) {
    const auto partner = static_cast<unsigned>(job.rank ^ pass.partner_mask());
    const std::size_t high_count = job.layout.part_of(std::max(job.rank, partner)).count;
    // A rank with no keys, or one past the last, is all padding, which never moves.
    if (high_count > 0) compare(Pair{partner, job.rank < partner, high_count});
  });
  recode_part(gpu, job, false);
}

/// The low rank sends its last `count` keys, and the high rank its first. They arrive in the
/// scratch.
template <typename Code>
const Code* exchange_keys(HipSample& gpu, Job<Code>& job, Pair pair, std::size_t count) {
  const Code* const outgoing = pair.is_low ? job.keys + job.count - count : job.keys;
  job.link->exchange(pair.partner, outgoing, gpu.scratch<Code>(), count);
  return gpu.scratch<Code>();
}

/// Room for a partner's keys.
template <typename Code>
std::size_t one_share(const Job<Code>& job) {
  return job.layout.ranks > 1 ? job.layout.share() * sizeof(Code) : 0;
}

}  // namespace hipladder::bitonic_mpi
