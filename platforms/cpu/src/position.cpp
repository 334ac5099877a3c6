// The one part of the runtime that always has debug information.
#include "position.hpp"

__thread uint3 blockIdx;
__thread uint3 blockDim;
__thread uint3 gridDim;
__thread int warpSize;
__thread hipladder::cpu::BlockState* hipladder_block;
__thread uint3 threadIdx;
__thread unsigned hipladder_rank;
