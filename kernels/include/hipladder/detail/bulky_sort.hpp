// The network with no tiles, which swaps items where they lie: for items too large for registers,
// and for segments that are longer than the caller expected.
#pragma once

#include <hipladder/detail/grids.hpp>
#include <hipladder/detail/run.hpp>
#include <hipladder/network.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <type_traits>

namespace hipladder::detail {

/// Calls `visit(row, column)` for each of this thread's keys.
template <typename Range, typename Visit>
__device__ __forceinline__ void for_each_key(const Range& range, Visit visit) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  const std::size_t end = range.end_key();
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  for (std::size_t offset = range.first_key() + thread; offset < end; offset += stride) {
    const Row row = range.row_of(offset);
    if (range.holds(row) && offset - row.start < row.length) visit(row, offset - row.start);
  }
}

template <typename T>
__device__ void swap_in_memory(T& a, T& b) {
  auto& first = reinterpret_cast<WordsOf<T>&>(a).words;
  auto& second = reinterpret_cast<WordsOf<T>&>(b).words;
  constexpr std::size_t count = std::extent_v<decltype(WordsOf<T>::words)>;
  for (std::size_t i = 0; i < count; ++i) swap_if(true, first[i], second[i]);
}

template <typename Range>
__global__ void number_keys(Integers indices, Range range) {
  wait_for_earlier_launch();
  for_each_key(range,
               [&](Row row, std::size_t column) { indices.set(row.start + column, column); });
}

/// The comparator of `pass` that has this column as its lower end, if there is one. `companions`
/// are values, which may be NoValue, or the Integers of an argsort.
template <typename Key, typename Companions, typename Compare>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void order_in_memory(Key* keys,
                                                                       Companions companions,
                                                                       Compare& compare, Row row,
                                                                       std::size_t column,
                                                                       network::Pass pass) {
  const std::size_t partner = column ^ pass.partner_mask();
  if (partner < column || partner >= row.length) return;
  const std::size_t low = row.start + column;
  const std::size_t high = row.start + partner;

  if constexpr (std::is_same_v<Companions, Integers>) {
    const std::size_t low_index = companions.get(low);
    const std::size_t high_index = companions.get(high);
    if (high_index < low_index ? compare(keys[low], keys[high]) : !compare(keys[high], keys[low]))
      return;
    companions.set(low, high_index);
    companions.set(high, low_index);
  } else {
    if (!compare(keys[high], keys[low])) return;
    if constexpr (!std::is_same_v<Companions, NoValue*>)
      swap_in_memory(companions[low], companions[high]);
  }
  swap_in_memory(keys[low], keys[high]);
}

template <typename Key, typename Companions, typename Compare, typename Range>
__global__ void bulky_pass(Key* keys, Companions companions, Compare compare, Range range,
                           network::Pass pass) {
  wait_for_earlier_launch();
  for_each_key(range, [&](Row row, std::size_t column) {
    order_in_memory(keys, companions, compare, row, column, pass);
  });
}

inline constexpr unsigned one_block_threads = 256;

/// The host did not know to launch for these segments, so one block runs all the passes of each.
template <typename Key, typename Companions, typename Compare>
__global__ __launch_bounds__(one_block_threads) HIPLADDER_INLINE_CALLS
    void sort_by_one_block(Key* keys, Companions companions, Compare compare,
                           SegmentRange segments) {
  wait_for_earlier_launch();
  for_each_segment<one_block_threads>(segments, [&](Row row) {
    if constexpr (std::is_same_v<Companions, Integers>) {
      for (std::size_t i = threadIdx.x; i < row.length; i += one_block_threads)
        companions.set(row.start + i, i);
    }
    network::for_each_pass(network::stage_count(row.length), [&](network::Pass pass) {
      __syncthreads();
      for (std::size_t i = threadIdx.x; i < row.length; i += one_block_threads)
        order_in_memory(keys, companions, compare, row, i, pass);
    });
  });
}

/// For a kernel that calls `for_each_key`.
constexpr LaunchSize size_for_keys(std::size_t lists, std::size_t longest) {
  constexpr unsigned threads = 256;
  constexpr std::size_t most_keys = std::size_t{1} << 20;
  const std::size_t keys =
      at_most(at_most(lists, most_keys) * at_most(longest, most_keys), most_keys);
  return {divide_rounding_up(keys, threads), threads};
}

template <typename Run, typename Key, typename Companions, typename Compare, typename Range>
void bulky_sort(Run& run, Key* keys, Companions companions, Compare compare, Range range) {
  const LaunchSize size = size_for_keys(range.count, range.longest);
  if constexpr (std::is_same_v<Companions, Integers>)
    run(HIPLADDER_KERNEL(number_keys<Range>), size, companions, range);
  const auto kernel = HIPLADDER_KERNEL(bulky_pass<Key, Companions, Compare, Range>);
  network::for_each_pass(network::stage_count(range.longest), [&](network::Pass pass) {
    run(kernel, size, keys, companions, compare, range, pass);
  });
}

}  // namespace hipladder::detail
