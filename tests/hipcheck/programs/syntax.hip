// Every form of HIP's syntax, and HIP's types and intrinsics. Fails on a wrong result.
#include <hip/hip_runtime.h>

#define LAUNCH(kernel, ...) kernel<<<1, 4>>>(__VA_ARGS__)

__constant__ int offsets[2] = {10, 20};
static __device__ unsigned counter;
__managed__ int results[4], spare;
extern __shared__ float file_scope[];

namespace outer {
template <typename T, int factor>
__global__ void reverse(T* data) {
  extern __shared__ __align__(16) unsigned char bytes[];
  T* const tile = reinterpret_cast<T*>(bytes);
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = factor * tile[blockDim.x - 1 - threadIdx.x];
}
}  // namespace outer

template <typename T>
__global__ void __launch_bounds__(4) add(T* data, T amount) {
  data[threadIdx.x] += amount;
}

__global__ void number(int* data, const int* unused, int step = 1) {
  __shared__ extern int rows[][2];
  alignas(16) static __shared__ int own[4];
  own[threadIdx.x] = step * threadIdx.x;
  rows[threadIdx.x][1] = own[threadIdx.x];
  data[threadIdx.x] = unused == nullptr ? rows[threadIdx.x][1] : -1;
}

template <typename Body>
__global__ void apply(Body body) {
  body(threadIdx.x);
}

#define ROUNDS 2

static inline __device__ __forceinline__ int two() { return ROUNDS; }

__device__ __noinline__ int twice(int value) {
  int sum = 0;
#pragma unroll ROUNDS
  for (int round = 0; round < ROUNDS; ++round) sum += value;
  return sum;
}

__global__ void compute() {
  file_scope[threadIdx.x] = rsqrtf(4) + __expf(0);
  float4 v = make_float4(1, 2, 3, file_scope[threadIdx.x]) * 2 + float4{1, 1, 1, 1};
  v -= 1;
  assert(v == make_float4(2, 4, 6, 3) && -make_int2(1, 2) != make_int2(1, 2));
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  assert(file_scope[threadIdx.x ^ 1] == 1.5F && twice(two()) == 4);
  assert(__shfl_xor_sync(__activemask(), threadIdx.x, 1) == (threadIdx.x ^ 1));
  atomicAdd(&counter, __ldg(&offsets[1]));
}

int main() {
  const char* const texts[] = {"k<<<1, 1>>>()", R"x(")<<<)x"};
  const int many = 1'000 >> 8;
  number<<<1, many + 1, 32>>>(results, NULL, 0);
  number<<<1, many + 1, 32>>>(results, nullptr);  // 0 1 2 3
  // clang-format off
  if (many > 0) ::outer::reverse<int, (2 > 1) + 1><<<dim3(1, 1), 8 >> 1,
                                                     4 * sizeof(int), 0>>>(results);  // 6 4 2 0
  add<int> <<<1, 4>>> (results, 0);
  // clang-format on
  LAUNCH(add, results, 1);  // 7 5 3 1
  void (*kernels[])(int*, int) = {add<int>};
  kernels[0]<<<1, 4>>>(results, 1);     // 8 6 4 2
  (*kernels[0])<<<1, 4>>>(results, 1);  // 9 7 5 3
  apply<<<1, 4>>>([] __device__(unsigned i) { results[i] += offsets[0]; });
  add<<<1, 1>>>(&spare, 1);
  compute<<<1, 4, 16, hipStreamDefault>>>();

  unsigned sum = 0;
  hipMemcpyFromSymbol(&sum, HIP_SYMBOL(counter), sizeof sum);
  return results[0] == 19 && results[3] == 13 && sum == 80 && strlen(texts[0]) == 13 &&
                 strlen(texts[1]) == 5
             ? 0
             : 1;
}
