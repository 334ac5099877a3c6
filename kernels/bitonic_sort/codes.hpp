// Any sort of unsigned integers can sort the other types of key, in either direction. Each key is
// replaced by its code, an unsigned integer that sorts in the key's place, and changed back after.
#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/bitonic_sort/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::bitonic {

template <typename Bits>
__global__ void recode(Bits* keys, std::size_t length, KeyCodec<Bits> codec, bool encodes) {
  const std::size_t i = global_index();
  if (i < length) keys[i] = encodes ? codec.encode(keys[i]) : codec.decode(keys[i]);
}

/// Calls `sort_unsigned(codes)`, which may point `codes` at another array that holds its result.
template <typename Key, typename Sort>
void sort_as_unsigned(HipSample& gpu, Job<Key>& job, Sort sort_unsigned) {
  if (job.length < 2) return;
  using Bits = BitsOf<Key>;
  Bits* codes = reinterpret_cast<Bits*>(job.keys);
  const KeyCodec<Bits> codec = codec_for<Key>(job.increasing);
  const auto recode_keys = [&](bool encodes) {
    if (codec.is_identity()) return;
    gpu.launch(recode<Bits>, blocks_for(job.length), default_block, 0, codes, job.length, codec,
               encodes);
  };

  recode_keys(true);
  sort_unsigned(codes);
  recode_keys(false);
  job.keys = reinterpret_cast<Key*>(codes);
}

}  // namespace hipladder::bitonic
