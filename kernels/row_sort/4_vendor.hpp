// For comparison: the vendor's segmented sort, told that each row is a segment.
//
// It is given unsigned codes, because a radix sort of floats would put negative NaNs first.
#pragma once

#include <hipladder/order.hpp>

#include <cstddef>

#include "kernels/arena.hpp"
#include "kernels/grid.hpp"
#include "kernels/row_sort/1_global.hpp"
#include "kernels/row_sort/job.hpp"
#include "kernels/row_sort/stable_code.hpp"
#include "kernels/row_sort/vendor_sort.hpp"

namespace hipladder::row_sort {

template <typename Bits>
__global__ void recode(const Bits* from, Bits* to, std::size_t count, KeyCodec<Bits> codec,
                       bool encodes) {
  const std::size_t i = global_index();
  if (i < count) to[i] = encodes ? codec.encode(from[i]) : codec.decode(from[i]);
}

template <typename Key>
__global__ void make_stable_codes(const Key* keys, BitsOf<Key>* codes, std::size_t count,
                                  bool increasing) {
  const std::size_t i = global_index();
  if (i < count) codes[i] = stable_code(keys[i], increasing);
}

/// Fetches the keys that the first k indices of each row point to.
template <typename Key>
__global__ void gather(const Key* keys, const Index* order, Rows rows, std::size_t k, Key* to_keys,
                       Index* to_indices) {
  const std::size_t i = global_index();
  if (i >= rows.count * k) return;
  const std::size_t start = i / k * rows.length;
  const Index index = order[start + i % k];
  to_keys[i] = keys[start + index];
  to_indices[i] = index;
}

template <typename Bits>
VendorSort<Bits, true> lay_out_argsort(Rows rows, Arena& scratch) {
  return {rows, scratch.take<Bits>(rows.count * rows.length), scratch};
}

/// Writes the first k keys and indices of each row's argsort. Stable codes have lost the sign of a
/// zero and the bits of a NaN, so the keys are not decoded but fetched by their indices.
template <typename Key>
void argsort_with_vendor(HipSample& gpu, const Key* keys, Rows rows, bool increasing, std::size_t k,
                         Key* to_keys, Index* to_indices, Arena& scratch) {
  VendorSort sorter = lay_out_argsort<BitsOf<Key>>(rows, scratch);
  const unsigned blocks = blocks_for(sorter.count());
  gpu.launch(make_stable_codes<Key>, blocks, default_block, 0, keys, sorter.codes.current,
             sorter.count(), increasing);
  gpu.launch(number_columns<Index>, blocks, default_block, 0, sorter.indices.current, rows);
  sorter.run(gpu);
  gpu.launch(gather<Key>, blocks_for(rows.count * k), default_block, 0, keys,
             sorter.indices.current, rows, k, to_keys, to_indices);
}

template <typename Key>
std::size_t vendor_scratch(const Job<Key>& job) {
  const Rows rows = job.rows;
  Arena scratch;
  if (job.has_indices) {
    scratch.take<Key>(rows.count * rows.length);
    lay_out_argsort<BitsOf<Key>>(rows, scratch);
  } else {
    const VendorSort<BitsOf<Key>, false> sorter(rows, nullptr, scratch);
  }
  return scratch.bytes();
}

template <typename Key>
void sort_with_vendor(HipSample& gpu, Job<Key>& job) {
  using Bits = BitsOf<Key>;
  Arena scratch(gpu.scratch());
  const std::size_t count = job.rows.count * job.rows.length;

  if (job.indices != nullptr) {
    Key* const unsorted = scratch.take<Key>(count);
    HIP_CHECK(hipMemcpyAsync(unsorted, job.keys, count * sizeof(Key), hipMemcpyDeviceToDevice,
                             gpu.stream().get()));
    argsort_with_vendor(gpu, unsorted, job.rows, job.increasing, job.rows.length, job.keys,
                        job.indices, scratch);
    return;
  }

  // The keys' own array serves as one of the two buffers.
  Bits* const keys = reinterpret_cast<Bits*>(job.keys);
  VendorSort<Bits, false> sorter(job.rows, keys, scratch);
  const KeyCodec<Bits> codec = codec_for<Key>(job.increasing);
  const auto recode_into_keys = [&](const Bits* from, bool encodes) {
    if (codec.is_identity() && from == keys) return;
    gpu.launch(recode<Bits>, blocks_for(count), default_block, 0, from, keys, count, codec,
               encodes);
  };
  recode_into_keys(keys, true);
  sorter.run(gpu);
  recode_into_keys(sorter.codes.current, false);
}

}  // namespace hipladder::row_sort
