// Items too large for registers: a launch per pass, swapping them where they lie.
#pragma once

#include <hipladder/detail/items.hpp>
#include <hipladder/detail/plan.hpp>
#include <hipladder/network.hpp>
#include <hipladder/shape.hpp>

namespace hipladder::detail {

template <typename Word, std::size_t Count>
__device__ void swap_in_memory(Words<Word, Count>& a, Words<Word, Count>& b) {
  for (std::size_t i = 0; i < Count; ++i) swap_if(true, a.words[i], b.words[i]);
}

template <typename Key, typename Value, typename Compare>
__global__ void bulky_pass(Key* keys, Value* values, Compare compare, Rows rows, network::Pass pass,
                           std::size_t items_per_row) {
  wait_for_earlier_launch();
  const std::size_t item = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t row = item / items_per_row;
  const network::Comparator<std::size_t> pair = pass.comparator(item % items_per_row);
  if (row >= rows.count || pair.high >= rows.length) return;

  const std::size_t low = row * rows.length + pair.low;
  const std::size_t high = row * rows.length + pair.high;
  if (!compare(keys[high], keys[low])) return;
  auto* const key_words = reinterpret_cast<WordsOf<Key>*>(keys);
  swap_in_memory(key_words[low], key_words[high]);
  if constexpr (!std::is_same_v<Value, NoValue>) swap_in_memory(values[low], values[high]);
}

template <typename Key, typename Value, typename Compare>
hipError_t bulky_sort(Key* keys, Value* values, Compare compare, Rows rows, hipStream_t stream) {
  constexpr unsigned threads = 256;
  hipError_t status = hipSuccess;
  network::for_each_pass(network::stage_count(rows.length), [&](network::Pass pass) {
    if (status != hipSuccess) return;
    const std::size_t items_per_row = pass.work_items(rows.length);
    const LaunchSize size{divide_rounding_up(rows.count * items_per_row, threads), threads, 0};
    status = launch(bulky_pass<Key, Value, Compare>, size, stream, keys, values, compare, rows,
                    pass, items_per_row);
  });
  return status;
}

}  // namespace hipladder::detail
