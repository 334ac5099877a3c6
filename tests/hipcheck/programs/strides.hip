// Access patterns whose counts can be worked out by hand.
#include <hip/hip_runtime.h>

__device__ float data[64 * 16];

__global__ void touch() {
  __shared__ float tile[64 * 33];
  tile[threadIdx.x * 32] = 1;  // one bank
  __syncthreads();
  tile[threadIdx.x * 33] = 1;  // every bank
  __syncthreads();
  data[threadIdx.x] = tile[0];  // coalesced, and a broadcast
  __syncthreads();
  data[threadIdx.x * 16] = 2;  // strided
  __syncthreads();
  atomicAdd(&data[threadIdx.x], 1.0F);  // an atomic
  __syncthreads();
  data[threadIdx.x] = static_cast<volatile float*>(tile)[0];  // a volatile read
}

int main() { touch<<<1, 64>>>(); }
