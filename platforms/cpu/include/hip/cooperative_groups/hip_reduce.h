// Reductions over a cooperative group. Every thread of the group gets the result.
#pragma once

#include "../hip_cooperative_groups.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

#define HIPLADDER_OPERATION(name, result)           \
  template <typename T>                             \
  struct name {                                     \
    T operator()(T a, T b) const { return result; } \
  };
HIPLADDER_OPERATION(plus, a + b)
HIPLADDER_OPERATION(less, b < a ? b : a)  // Unlike std::less, it gives the lesser value.
HIPLADDER_OPERATION(greater, a < b ? b : a)
HIPLADDER_OPERATION(bit_and, (a & b))
HIPLADDER_OPERATION(bit_or, a | b)
HIPLADDER_OPERATION(bit_xor, a ^ b)
#undef HIPLADDER_OPERATION

template <typename T, typename Operation>
auto reduce(const coalesced_group& group, T value, Operation operation) {
  decltype(operation(value, value)) result = value;
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const auto above = group.shfl_down(result, distance);
    if (group.thread_rank() + distance < group.size()) result = operation(result, above);
  }
  return group.shfl(result, 0);
}

template <typename T, typename Operation>
auto reduce(const multi_warp_tile& tile, T value, Operation operation) {
  const auto of_warp = reduce(tiled_partition(this_thread_block(), 32), value, operation);
  auto result = tile.shfl(of_warp, 0);
  for (unsigned rank = 32; rank < tile.size(); rank += 32)
    result = operation(result, tile.shfl(of_warp, rank));
  return result;
}

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
