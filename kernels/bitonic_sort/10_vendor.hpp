// For comparison: the vendor's own sort, which is no network and needs a second copy of the keys.
//
// It sorts the keys' unsigned codes, because a radix sort of floats would put negative NaNs first.
#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/bitonic_sort/codes.hpp"
#include "kernels/bitonic_sort/job.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bitonic {

template <typename Key>
std::size_t vendor_scratch(const Job<Key>& job) {
  BitsOf<Key>* no_keys = nullptr;
  std::size_t bytes = 0;
  if (job.length > 1) HIP_CHECK(vendor::sort(no_keys, job.length, nullptr, bytes, nullptr));
  return bytes;
}

template <typename Key>
void sort_with_vendor(HipSample& gpu, Job<Key>& job) {
  sort_as_unsigned(gpu, job, [&](BitsOf<Key>*& codes) {
    std::size_t bytes = gpu.scratch_bytes();
    HIP_CHECK(vendor::sort(codes, job.length, gpu.scratch(), bytes, gpu.stream().get()));
  });
}

}  // namespace hipladder::bitonic
