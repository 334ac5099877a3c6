// The first rung's kernel, for each key type. No host code launches it here, so nothing else would
// make the compiler emit it.
#include <cstddef>
#include <cstdint>

#include "kernels/bitonic_sort/1_stage_pass.hpp"

namespace hipladder::bitonic {

template __global__ void stage_pass(std::uint32_t*, std::size_t, unsigned, unsigned, bool);
template __global__ void stage_pass(std::int32_t*, std::size_t, unsigned, unsigned, bool);
template __global__ void stage_pass(float*, std::size_t, unsigned, unsigned, bool);
template __global__ void stage_pass(std::uint64_t*, std::size_t, unsigned, unsigned, bool);
template __global__ void stage_pass(std::int64_t*, std::size_t, unsigned, unsigned, bool);
template __global__ void stage_pass(double*, std::size_t, unsigned, unsigned, bool);

}  // namespace hipladder::bitonic
