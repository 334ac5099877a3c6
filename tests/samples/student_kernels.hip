// Kernels such as a student might hand to --code-object. Only their metadata matters.
#include <hip/hip_runtime.h>

extern "C" __global__ void __launch_bounds__(64)
    narrow(unsigned* keys, size_t, unsigned, unsigned, bool) {
  keys[blockIdx.x * blockDim.x + threadIdx.x] = gridDim.x;
}

#if !defined(ONLY_ONE)
namespace course {
__global__ void three_arguments(unsigned* keys, unsigned stage, unsigned) { *keys = stage; }
}  // namespace course
#endif
