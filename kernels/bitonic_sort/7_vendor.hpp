// For comparison: the vendor's own sort, which is no network and needs a second copy of the keys.
//
// It sorts the keys' unsigned codes, because a radix sort of floats would put negative NaNs first.
#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/bitonic_sort/job.hpp"
#include "kernels/grid.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bitonic {

template <typename Bits>
__global__ void recode(Bits* keys, std::size_t length, KeyCodec<Bits> codec, bool encodes) {
  const std::size_t i = global_index();
  if (i < length) keys[i] = encodes ? codec.encode(keys[i]) : codec.decode(keys[i]);
}

template <typename Gpu, typename Key>
void sort_with_vendor(Gpu& gpu, Job<Key>& job) {
  if (job.length < 2) return;
  using Bits = BitsOf<Key>;
  Bits* keys = reinterpret_cast<Bits*>(job.keys);
  const KeyCodec<Bits> codec = codec_for<Key>(job.increasing);
  const auto recode_keys = [&](bool encodes) {
    if (codec.is_identity()) return;
    gpu.launch(recode<Bits>, blocks_for(job.length), default_block, 0, keys, job.length, codec,
               encodes);
  };

  recode_keys(true);
  gpu.launched(vendor::sort(keys, job.length, job.scratch, job.scratch_bytes, gpu.stream().get()),
               0);
  recode_keys(false);
  job.keys = reinterpret_cast<Key*>(keys);
}

}  // namespace hipladder::bitonic
