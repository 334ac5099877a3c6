// Rung 5: on AMD a shuffle goes through the unit of shared memory. With DPP, the addition itself
// reads a nearby lane.
#pragma once

#include <cstddef>

#include "kernels/reduction/4_shuffle.hpp"

namespace hipladder::reduction {

#if defined(HIPLADDER_AMD_GPU)
inline constexpr bool has_dpp = true;

/// The `number` of the lane `distance` below in this row of 16 lanes, or 0 if there is none.
template <int distance>
__device__ unsigned from_below(unsigned number) {
  constexpr int row_shift_right = 0x110;  // The pattern is part of the instruction.
  constexpr int all_rows = 0xf;
  constexpr int all_banks = 0xf;
  return __builtin_amdgcn_update_dpp(0U, number, row_shift_right + distance, all_rows, all_banks,
                                     true);
}

__device__ inline unsigned sum_wave_with_dpp(unsigned number) {
  number += from_below<1>(number);
  number += from_below<2>(number);
  number += from_below<4>(number);
  number += from_below<8>(number);

  // The last lane of each row now holds the row's sum.
  unsigned sum = 0;
  for (int last = 15; last < warpSize; last += 16) {
    sum += __builtin_amdgcn_readlane(static_cast<int>(number), last);
  }
  return sum;
}

static __global__ void add_with_dpp(Job job) {
  const std::size_t i = global_index();
  add_waves_to(job.output, sum_wave_with_dpp(i < job.length ? job.numbers[i] : 0));
}

#else
inline constexpr bool has_dpp = false;

__global__ void add_with_dpp(Job job);
#endif

}  // namespace hipladder::reduction
