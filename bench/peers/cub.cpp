#include <cub/cub.cuh>
#if __has_include(<cub/device/device_topk.cuh>)  // From CUB 3.2 on.
#include <cub/device/device_topk.cuh>
#include <cuda/iterator>
#endif

#include "bench/peers/peers.hpp"
#include "common/hip/check.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bench {
namespace {

template <bool Numbers>
using IndexIf = std::conditional_t<Numbers, std::uint32_t, cub::NullType>;

constexpr unsigned warp_sort_block = 128;

/// Groups of Lanes lanes sort a row each.
template <unsigned Lanes, unsigned PerLane, bool Numbers, typename Key>
__global__ __launch_bounds__(warp_sort_block) void warp_merge(Key* keys, std::uint32_t* indices) {
  using Sorter = cub::WarpMergeSort<Key, PerLane, Lanes, IndexIf<Numbers>>;
  __shared__ typename Sorter::TempStorage storage[warp_sort_block / Lanes];
  const std::size_t start = std::size_t{blockIdx.x} * warp_sort_block * PerLane;
  Key own[PerLane];
  cub::LoadDirectBlockedVectorized(threadIdx.x, keys + start, own);
  Sorter sorter(storage[threadIdx.x / Lanes]);
  if constexpr (Numbers) {
    std::uint32_t numbers[PerLane];
    for (unsigned i = 0; i < PerLane; ++i) numbers[i] = threadIdx.x % Lanes * PerLane + i;
    sorter.StableSort(own, numbers, vendor::Less{});
    cub::StoreDirectBlockedVectorized(threadIdx.x, indices + start, numbers);
  } else {
    sorter.Sort(own, vendor::Less{});
  }
  cub::StoreDirectBlockedVectorized(threadIdx.x, keys + start, own);
}

/// Six bits a pass beat the default four on an H100.
template <unsigned Threads, unsigned PerThread, bool Numbers, typename Key>
using BlockSorter = cub::BlockRadixSort<Key, Threads, PerThread, IndexIf<Numbers>, 6>;

template <unsigned Threads, unsigned PerThread, bool Numbers, typename Key>
__global__ __launch_bounds__(Threads) void block_radix(Key* keys, std::uint32_t* indices) {
  using Sorter = BlockSorter<Threads, PerThread, Numbers, Key>;
  extern __shared__ uint4 storage[];
  const std::size_t start = std::size_t{blockIdx.x} * Threads * PerThread;
  Key own[PerThread];
  cub::LoadDirectBlockedVectorized(threadIdx.x, keys + start, own);
  Sorter sorter(*reinterpret_cast<typename Sorter::TempStorage*>(storage));
  if constexpr (Numbers) {
    std::uint32_t numbers[PerThread];
    for (unsigned i = 0; i < PerThread; ++i) numbers[i] = threadIdx.x * PerThread + i;
    sorter.SortBlockedToStriped(own, numbers);
    cub::StoreDirectStriped<Threads>(threadIdx.x, indices + start, numbers);
  } else {
    sorter.SortBlockedToStriped(own);
  }
  cub::StoreDirectStriped<Threads>(threadIdx.x, keys + start, own);
}

/// Gathers the shapes that fit one length of row.
template <bool Numbers, typename Key>
class Composer {
 public:
  Composer(Buffers<Key> buffers, std::size_t count, std::size_t length)
      : buffers_(buffers), count_(count), length_(length) {
    add_warp_sort<8, 4>();
    add_warp_sort<4, 8>();
    add_warp_sort<16, 8>();
    add_warp_sort<8, 16>();
    add_warp_sort<32, 8>();
    add_warp_sort<16, 16>();
    add_block_sort<64, 16>();
    add_block_sort<32, 32>();
    add_block_sort<256, 16>();
    add_block_sort<128, 32>();
    add_block_sort<512, 32>();
  }

  Peers<Key> peers;

 private:
  template <unsigned Lanes, unsigned PerLane>
  void add_warp_sort() {
    constexpr unsigned rows_per_block = warp_sort_block / Lanes;
    if (length_ != Lanes * PerLane || count_ % rows_per_block != 0) return;
    add("warp merge sort " + std::to_string(Lanes), warp_merge<Lanes, PerLane, Numbers, Key>,
        count_ / rows_per_block, warp_sort_block, 0);
  }

  template <unsigned Threads, unsigned PerThread>
  void add_block_sort() {
    constexpr int bytes =
        sizeof(typename BlockSorter<Threads, PerThread, Numbers, Key>::TempStorage);
    const auto kernel = block_radix<Threads, PerThread, Numbers, Key>;
    if (length_ != Threads * PerThread) return;
    if (cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes) !=
        cudaSuccess) {
      static_cast<void>(cudaGetLastError());  // This GPU has too little shared memory.
      return;
    }
    add("block radix sort " + std::to_string(Threads), kernel, count_, Threads, bytes);
  }

  void add(const std::string& name, void (*kernel)(Key*, std::uint32_t*), unsigned blocks,
           unsigned threads, int shared_bytes) {
    peers.push_back({name, [=, b = buffers_] {
                       hipLaunchKernelGGL(kernel, blocks, threads, shared_bytes, b.stream, b.keys,
                                          b.indices);
                       HIP_CHECK(hipGetLastError());
                       return b.keys;
                     }});
  }

  Buffers<Key> buffers_;
  std::size_t count_;
  std::size_t length_;
};

}  // namespace

Peers<std::uint32_t> segment_peers(U32Buffers b, std::size_t keys, std::size_t count,
                                   const std::uint32_t* offsets) {
  return {{"segmented sort", [=]() mutable {
             HIP_CHECK(cub::DeviceSegmentedSort::SortKeys(b.scratch, b.scratch_bytes, b.keys,
                                                          b.spare, keys, count, offsets,
                                                          offsets + 1, b.stream));
             return b.spare;
           }}};
}

Peers<std::uint32_t> row_peers(U32Buffers buffers, std::size_t count, std::size_t length) {
  return Composer<false, std::uint32_t>(buffers, count, length).peers;
}

Peers<float> row_argsort_peers(Buffers<float> buffers, std::size_t count, std::size_t length) {
  return Composer<true, float>(buffers, count, length).peers;
}

Peers<float> top_k_peers([[maybe_unused]] Buffers<float> b, [[maybe_unused]] std::size_t length,
                         [[maybe_unused]] std::size_t k) {
#if __has_include(<cub/device/device_topk.cuh>)
  return {
      {"DeviceTopK", [=]() mutable {
         namespace execution = cuda::execution;
         const cuda::std::execution::env settings{
             cuda::stream_ref{b.stream}, execution::require(execution::determinism::not_guaranteed,
                                                            execution::output_ordering::unsorted)};
         HIP_CHECK(cub::DeviceTopK::MaxPairs(
             b.scratch, b.scratch_bytes, b.keys, b.spare, cuda::counting_iterator<std::uint32_t>(0),
             b.indices, static_cast<int>(length), static_cast<int>(k), settings));
         return b.spare;
       }}};
#else
  return {};
#endif
}

}  // namespace hipladder::bench
