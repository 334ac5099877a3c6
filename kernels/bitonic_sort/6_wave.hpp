// Rung 6: passes that stay within a wave run in registers. Its lanes exchange keys by shuffles,
// which need neither shared memory nor a barrier.
#pragma once

#include <hipladder/network.hpp>
#include <hipladder/order.hpp>
#include <hipladder/platform.hpp>

#include <cstddef>
#include <cstdint>

#include "kernels/bitonic_sort/5_shared.hpp"

namespace hipladder::bitonic {

/// Thread t holds keys 2t and 2t + 1 of the tile.
template <typename Key>
struct KeyPair {
  Key even;
  Key odd;
};

/// One pass whose groups each lie within a wave. Both lanes of a comparator see both of its keys,
/// and each keeps the one for its own side.
template <typename Key>
__device__ inline void shuffle_pass(KeyPair<Key>& own, network::Pass pass, bool increasing) {
  if (pass.bit == 0) return compare_exchange(own.even, own.odd, increasing);

  // A flip is a mirror, so it pairs an even key with an odd one.
  const auto lane_mask = static_cast<unsigned>(pass.partner_mask()) / 2;
  const Key for_even = shuffle_xor(pass.flips ? own.odd : own.even, lane_mask);
  const Key for_odd = shuffle_xor(pass.flips ? own.even : own.odd, lane_mask);

  const bool is_low_side = (2 * threadIdx.x >> pass.bit) % 2 == 0;
  if (sorts_before(for_even, own.even, increasing) == is_low_side) own.even = for_even;
  if (sorts_before(for_odd, own.odd, increasing) == is_low_side) own.odd = for_odd;
}

/// The passes of one stage, from `first` down: in shared memory while they span several waves.
template <typename Key>
__device__ inline void merge_in_block(KeyPair<Key>& own, Key* tile, network::Pass first,
                                      bool increasing) {
  const unsigned thread = threadIdx.x;
  const unsigned wave_bits = network::stage_count(2 * wave_size());
  network::Pass pass = first;

  if (pass.bit >= wave_bits) {
    tile[2 * thread] = own.even;
    tile[2 * thread + 1] = own.odd;
    __syncthreads();
    for (; pass.bit >= wave_bits; pass = {pass.bit - 1, false}) {
      const auto [low, high] = pass.comparator(thread);
      compare_exchange(tile[low], tile[high], increasing);
      __syncthreads();
    }
    own = {tile[2 * thread], tile[2 * thread + 1]};
  }

  shuffle_pass(own, pass, increasing);
  network::for_each_disperse(pass.bit,
                             [&](network::Pass next) { shuffle_pass(own, next, increasing); });
}

template <typename Key>
__global__ void wave_passes(Key* keys, std::size_t length, network::Launch launch,
                            bool increasing) {
  HIP_DYNAMIC_SHARED(std::uint64_t, tile_memory)
  Key* const tile = reinterpret_cast<Key*>(tile_memory);

  // A shuffle needs every lane, so lanes past the end take part too, with padding as their keys.
  const std::size_t even = 2 * global_index();
  const Key padding = last_key<Key>(increasing);
  KeyPair<Key> own{even < length ? keys[even] : padding,
                   even + 1 < length ? keys[even + 1] : padding};

  if (launch.kind == network::LaunchKind::local_sort) {
    for (unsigned stage = 0; stage < launch.bits; ++stage) {
      merge_in_block(own, tile, {stage, true}, increasing);
    }
  } else {
    merge_in_block(own, tile, {launch.bits - 1, false}, increasing);
  }

  if (even < length) keys[even] = own.even;
  if (even + 1 < length) keys[even + 1] = own.odd;
}

template <typename Key>
void sort_with_shuffles(HipSample& gpu, Job<Key>& job) {
  sort_in_tiles(gpu, job, wave_passes<Key>);
}

}  // namespace hipladder::bitonic
