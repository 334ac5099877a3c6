// CUDA, though it includes nothing of CUDA's, and has a name that starts with "hip".
#include <cstdio>

#if !defined(__CUDACC__) || defined(__HIP_PLATFORM_AMD__)
#error "this file was taken for HIP"
#endif
#if !defined(__CUDA_RUNTIME_H__) || !defined(__DRIVER_TYPES_H__)
#error "NVIDIA's helper headers ask for these include guards"
#endif

/// Since Volta, a mask waits for its lanes, even if they are on the other side of a branch.
__global__ void swap_across_a_branch(int hipWidth) {
#if __CUDA_ARCH__ >= 700
  int got;
  if (threadIdx.x % 2 == 0) {
    got = __shfl_xor_sync(0xffffffff, 100 + threadIdx.x, 1);
  } else {
    got = __shfl_xor_sync(0xffffffff, 200 + threadIdx.x, 1);
  }
  if (threadIdx.x / 2 == hipWidth) printf("%d of %d\n", got, warpSize);
#endif
}

int main() {
  swap_across_a_branch<<<1, 64>>>(20);
  return cudaDeviceSynchronize() != cudaSuccess;
}
