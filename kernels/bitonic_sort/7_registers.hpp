// Rung 7: each thread loads 2^Passes keys into registers, runs that many passes on them alone, and
// stores them. This saves trips through shared memory and through global memory alike.
//
// The kernels sort unsigned keys in increasing order, so a comparator is just a min and a max.
// Their indices have 32 bits, which is enough for the sample's limit of 2^31 keys.
#pragma once

#include <hipladder/network.hpp>
#include <hipladder/order.hpp>
#include <hipladder/platform.hpp>

#include "kernels/bitonic_sort/codes.hpp"
#include "kernels/bitonic_sort/job.hpp"
#include "kernels/grid.hpp"

namespace hipladder::bitonic {

/// One pass over a thread's own keys.
template <typename Key, unsigned Count>
__device__ __forceinline__ void register_pass(Key (&own)[Count], network::Pass pass) {
  HIPLADDER_UNROLL
  for (unsigned item = 0; item < Count / 2; ++item) {
    const auto [low, high] = pass.comparator(item);
    compare_exchange(own[low], own[high], true);
  }
}

/// One thread's share of a step: `Passes` passes from `first` down, or fewer if the stage ends.
template <unsigned Passes, typename Key, typename Load, typename Store>
__device__ __forceinline__ void run_step(unsigned thread, network::Pass first, Load load,
                                         Store store) {
  // The thread's keys lie `stride` apart, which is the distance of the step's last pass.
  constexpr unsigned count = 1U << Passes;
  const unsigned last_bit = first.bit < Passes ? 0 : first.bit + 1 - Passes;
  const unsigned stride = 1U << last_bit;
  const unsigned offset = thread % stride;
  const unsigned group_start = (thread - offset) * count;

  // For a flip, the upper half of the thread's keys must be the mirror images of the lower half.
  const unsigned upper_offset = first.flips ? stride - 1 - offset : offset;
  const auto index_of = [&](unsigned k) {
    return group_start + k * stride + (k < count / 2 ? offset : upper_offset);
  };

  Key own[count];
  HIPLADDER_UNROLL
  for (unsigned k = 0; k < count; ++k) own[k] = load(index_of(k));

  HIPLADDER_UNROLL
  for (unsigned done = 0; done < Passes; ++done) {
    const unsigned bit = Passes - 1 - done;  // Of `k`. In the array it is `last_bit + bit`.
    if (last_bit + bit == first.bit && first.flips) {
      register_pass(own, {bit, true});
    } else if (last_bit + bit <= first.bit) {
      register_pass(own, {bit, false});
    }
  }

  HIPLADDER_UNROLL
  for (unsigned k = 0; k < count; ++k) store(index_of(k), own[k]);
}

/// One step in global memory. Keys past the end count as the greatest key, and so never move.
template <unsigned Passes, unsigned Threads, typename Key>
__global__ void __launch_bounds__(Threads)
    big_step(Key* keys, unsigned length, network::Pass first) {
  const auto load = [&](unsigned i) { return i < length ? keys[i] : last_key<Key>(true); };
  const auto store = [&](unsigned i, Key key) {
    if (i < length) keys[i] = key;
  };
  run_step<Passes, Key>(blockIdx.x * Threads + threadIdx.x, first, load, store);
}

/// A local sort or a local disperse, as steps in shared memory.
template <unsigned Passes, unsigned Threads, typename Key>
__global__ void __launch_bounds__(Threads)
    local_steps(Key* keys, unsigned length, network::Launch launch) {
  constexpr unsigned tile_size = Threads << Passes;
  __shared__ Key tile[tile_size];
  // At every stride, this gives 32 neighbouring lanes 32 different banks.
  const auto swizzle = [](unsigned i) { return i ^ ((i >> Passes) % 32); };
  const auto load = [&](unsigned i) { return tile[swizzle(i)]; };
  const auto store = [&](unsigned i, Key key) { tile[swizzle(i)] = key; };
  const unsigned thread = threadIdx.x;
  const unsigned start = blockIdx.x * tile_size;

  HIPLADDER_UNROLL
  for (unsigned row = 0; row < tile_size; row += Threads) {
    const unsigned i = row + thread;
    store(i, start + i < length ? keys[start + i] : last_key<Key>(true));
  }
  __syncthreads();

  // A local sort runs whole stages. A local disperse only finishes one, and so has no flip.
  const bool sorts = launch.kind == network::LaunchKind::local_sort;
  for (unsigned top_bit = sorts ? 0 : launch.bits - 1; top_bit < launch.bits; ++top_bit) {
    for (unsigned done = 0; done <= top_bit; done += Passes) {
      run_step<Passes, Key>(thread, {top_bit - done, sorts && done == 0}, load, store);
      __syncthreads();
    }
  }

  HIPLADDER_UNROLL
  for (unsigned row = 0; row < tile_size; row += Threads) {
    const unsigned i = row + thread;
    if (start + i < length) keys[start + i] = load(i);
  }
}

/// Each further pass in a step saves trips through memory, but doubles the keys in registers.
template <typename Key, unsigned Passes = 4, unsigned Threads = 256>
void sort_in_registers(HipSample& gpu, Job<Key>& job) {
  using Code = BitsOf<Key>;
  constexpr unsigned tile_size = Threads << Passes;
  constexpr unsigned tile_bits = network::stage_count(tile_size);
  const unsigned stages = network::stage_count(job.length);

  sort_as_unsigned(gpu, job, [&](Code* codes) {
    const auto run_local = [&](network::LaunchKind kind, unsigned bits) {
      gpu.launch(local_steps<Passes, Threads, Code>, blocks_for(job.length, tile_size), Threads, 0,
                 codes, job.length, network::Launch{kind, bits});
    };
    run_local(network::LaunchKind::local_sort, stages < tile_bits ? stages : tile_bits);
    for (unsigned stage = tile_bits; stage < stages; ++stage) {
      network::Pass pass{stage, true};
      for (; pass.bit >= tile_bits; pass = {pass.bit - Passes, false}) {
        gpu.launch(big_step<Passes, Threads, Code>, 1U << (stages - tile_bits), Threads, 0, codes,
                   job.length, pass);
      }
      run_local(network::LaunchKind::local_disperse, pass.bit + 1);
    }
  });
}

}  // namespace hipladder::bitonic
