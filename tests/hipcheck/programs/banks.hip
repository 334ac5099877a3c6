// Wide accesses to shared memory, whose conflicts depend on the GPU's groups of lanes.
#include <hip/hip_runtime.h>

using Vector = float __attribute__((ext_vector_type(4)));
using Pair = float __attribute__((ext_vector_type(2)));

__device__ float sums[64];

__device__ float sum_of(Vector v) { return v.x + v.y + v.z + v.w; }

__global__ void touch() {
  __shared__ Vector tile[256];
  const unsigned lane = threadIdx.x;
  for (unsigned i = lane; i < 256; i += warpSize) tile[i] = Vector{1, 2, 3, 4};  // in order
  __syncthreads();
  // As an MFMA takes them, from rows of 64 bytes.
  const unsigned row = lane % 16, column = lane / 16;
  float sum = sum_of(tile[row * 4 + column]);  // plain
  __syncthreads();
  sum += sum_of(tile[row * 5 + column]);  // padded
  __syncthreads();
  sum += sum_of(tile[row * 4 + (column ^ (row / 2 % 4))]);  // swizzled
  __syncthreads();
  sum += reinterpret_cast<float*>(tile)[lane * 16];  // words
  __syncthreads();
  const Pair pair = reinterpret_cast<Pair*>(tile)[lane * 4];  // pairs
  __syncthreads();
  tile[row * 4 + column] = Vector{sum, sum, sum, sum};  // written
  __syncthreads();
  sums[lane] = pair.x + pair.y + tile[0].x;
}

int main() {
  int lanes = 0;
  hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0);
  touch<<<1, lanes>>>();
}
