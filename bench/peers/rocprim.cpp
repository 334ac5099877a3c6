#include "bench/peers/peers.hpp"
#include "common/hip/check.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bench {
namespace {

template <unsigned Threads, unsigned PerThread, bool Numbers, typename Key>
__global__ __launch_bounds__(Threads) void block_radix(Key* keys, std::uint32_t* indices) {
  using Index = std::conditional_t<Numbers, std::uint32_t, rocprim::empty_type>;
  const std::size_t start = std::size_t{blockIdx.x} * Threads * PerThread;
  Key own[PerThread];
  rocprim::block_load_direct_blocked_vectorized(threadIdx.x, keys + start, own);
  rocprim::block_radix_sort<Key, Threads, PerThread, Index> sorter;
  if constexpr (Numbers) {
    Index numbers[PerThread];
    for (unsigned i = 0; i < PerThread; ++i) numbers[i] = threadIdx.x * PerThread + i;
    sorter.sort_to_striped(own, numbers);
    rocprim::block_store_direct_striped<Threads>(threadIdx.x, indices + start, numbers);
  } else {
    sorter.sort_to_striped(own);
  }
  rocprim::block_store_direct_striped<Threads>(threadIdx.x, keys + start, own);
}

template <bool Numbers, typename Key>
Peers<Key> composed_peers(Buffers<Key> b, std::size_t count, std::size_t length) {
  Peers<Key> peers;
  const auto add = [&](auto kernel, unsigned threads, unsigned per_thread) {
    if (length != threads * per_thread) return;
    peers.push_back({"block radix sort", [=] {
                       hipLaunchKernelGGL(kernel, dim3(count), dim3(threads), 0, b.stream, b.keys,
                                          b.indices);
                       HIP_CHECK(hipGetLastError());
                       return b.keys;
                     }});
  };
  add(block_radix<64, 4, Numbers, Key>, 64, 4);
  add(block_radix<128, 8, Numbers, Key>, 128, 8);
  add(block_radix<256, 16, Numbers, Key>, 256, 16);
  return peers;
}

}  // namespace

Peers<std::uint32_t> segment_peers(U32Buffers b, std::size_t keys, std::size_t count,
                                   const std::uint32_t* offsets) {
  return {{"segmented sort", [=]() mutable {
             HIP_CHECK(rocprim::segmented_radix_sort_keys(b.scratch, b.scratch_bytes, b.keys,
                                                          b.spare, keys, count, offsets,
                                                          offsets + 1, 0, 32, b.stream));
             return b.spare;
           }}};
}

Peers<std::uint32_t> row_peers(U32Buffers buffers, std::size_t count, std::size_t length) {
  return composed_peers<false>(buffers, count, length);
}

Peers<float> row_argsort_peers(Buffers<float> buffers, std::size_t count, std::size_t length) {
  return composed_peers<true>(buffers, count, length);
}

/// The rocPRIM releases that we build with have no top-k.
Peers<float> top_k_peers(Buffers<float>, std::size_t, std::size_t) { return {}; }

}  // namespace hipladder::bench
