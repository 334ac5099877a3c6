// Rung 7: the whole block looks back, at a window of as many tiles as it has threads.
#pragma once

#include <hipladder/platform.hpp>

#include "kernels/prefix_sum/status.hpp"

namespace hipladder::prefix_sum {

/// Returns a shared array with the `status` of each wave's lane 0. The next call overwrites it.
template <unsigned threads>
__device__ const Status* gather_from_waves(Status status) {
  __shared__ Status of_wave[threads / narrowest_wave];
  __syncthreads();  // Other waves may still be reading the previous results.
  if (threadIdx.x % wave_size() == 0) of_wave[threadIdx.x / wave_size()] = status;
  __syncthreads();
  return of_wave;
}

/// Combines the statuses of two adjacent ranges of tiles. A running total includes earlier tiles.
__device__ inline Status join(Status nearer, Status farther) {
  if (nearer >= running_total) return nearer;
  const unsigned sum = static_cast<unsigned>(nearer) + static_cast<unsigned>(farther);
  return (farther >= running_total ? running_total : own_total) | sum;
}

/// The sum of the tiles before `tile`. Each thread reads one earlier tile's status, nearest first,
/// and the block goes further back until it meets a running total.
template <unsigned threads>
__device__ unsigned look_back(const volatile Status* statuses, unsigned tile) {
  Status behind = own_total;
  for (unsigned distance = threadIdx.x + 1; behind < running_total; distance += threads) {
    Status status = distance > tile ? running_total : nothing_yet;
    while (status == nothing_yet) status = statuses[tile - distance];

    for (unsigned lanes = 1; lanes < wave_size(); lanes *= 2) {
      status = join(status, __shfl_down(status, lanes));
    }
    const Status* const of_wave = gather_from_waves<threads>(status);
    for (unsigned wave = 0; wave < threads / wave_size(); ++wave) {
      behind = join(behind, of_wave[wave]);
    }
  }
  return static_cast<unsigned>(behind);
}

template <unsigned threads>
__device__ unsigned look_back_together(Status* statuses, unsigned tile, unsigned tile_total) {
  if (threadIdx.x == 0) atomicExch(&statuses[tile], own_total | tile_total);
  const unsigned earlier_tiles = look_back<threads>(statuses, tile);
  if (threadIdx.x == 0) atomicExch(&statuses[tile], running_total | (earlier_tiles + tile_total));
  return earlier_tiles;
}

}  // namespace hipladder::prefix_sum
