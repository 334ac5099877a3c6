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

template <typename Key>
std::size_t vendor_scratch(const Job<Key>& job) {
  BitsOf<Key>* no_keys = nullptr;
  std::size_t bytes = 0;
  if (job.length > 1) HIP_CHECK(vendor::sort(no_keys, job.length, nullptr, bytes, nullptr));
  return bytes;
}

template <typename Key>
void sort_with_vendor(HipSample& gpu, Job<Key>& job) {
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
  std::size_t bytes = gpu.scratch_bytes();
  HIP_CHECK(vendor::sort(keys, job.length, gpu.scratch(), bytes, gpu.stream().get()));
  recode_keys(false);
  job.keys = reinterpret_cast<Key*>(keys);
}

}  // namespace hipladder::bitonic
