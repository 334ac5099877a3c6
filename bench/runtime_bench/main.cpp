// What threads, barriers, shuffles and arithmetic cost on a runtime. It needs HIP alone, so that it
// can be built against any of them. docs/cpu-runtime.md has the figures.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

#define UNROLL _Pragma("GCC unroll 32")

namespace {

using Keys = std::vector<unsigned>;

constexpr unsigned length = 1 << 20;
constexpr unsigned threads = 256;
constexpr unsigned tile_length = 2 * threads;
constexpr unsigned own_keys = 32;
constexpr unsigned side = 512;
constexpr unsigned area = side * side;

__device__ inline void compare_pair(unsigned* keys, unsigned pair, unsigned run,
                                    unsigned distance) {
  const unsigned left = 2 * pair - (pair & (distance - 1));
  const unsigned a = keys[left];
  const unsigned b = keys[left + distance];
  const unsigned low = a < b ? a : b;
  const unsigned high = a < b ? b : a;
  const bool rises = (left & run) == 0;
  keys[left] = rises ? low : high;
  keys[left + distance] = rises ? high : low;
}

__global__ void one_pass(unsigned* keys, unsigned run, unsigned distance) {
  compare_pair(keys, blockIdx.x * blockDim.x + threadIdx.x, run, distance);
}

__global__ void sort_tiles(unsigned* keys) {
  __shared__ unsigned tile[tile_length];
  unsigned* const own = keys + std::size_t{blockIdx.x} * tile_length + threadIdx.x;
  tile[threadIdx.x] = own[0];
  tile[threadIdx.x + threads] = own[threads];
  __syncthreads();
  for (unsigned run = 2; run <= tile_length; run *= 2) {
    for (unsigned distance = run / 2; distance > 0; distance /= 2) {
      compare_pair(tile, threadIdx.x, run, distance);
      __syncthreads();
    }
  }
  own[0] = tile[threadIdx.x];
  own[threads] = tile[threadIdx.x + threads];
}

/// Adds the keys to the one after them.
__global__ void add_up(unsigned* keys) {
  unsigned sum = keys[blockIdx.x * blockDim.x + threadIdx.x];
  for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_down(sum, distance);
  if (threadIdx.x % warpSize == 0) atomicAdd(keys + length, sum);
}

/// Each thread sorts 32 keys, which lie a block's width apart.
__global__ void in_registers(unsigned* keys) {
  unsigned* const own = keys + std::size_t{blockIdx.x} * threads * own_keys + threadIdx.x;
  unsigned held[own_keys];
  UNROLL for (std::size_t i = 0; i < own_keys; ++i) held[i] = own[i * threads];
  UNROLL for (unsigned stage = 1; stage <= 5; ++stage) {
    UNROLL for (unsigned pass = 1; pass <= stage; ++pass) {
      UNROLL for (unsigned pair = 0; pair < own_keys / 2; ++pair) {
        compare_pair(held, pair, 1U << stage, 1U << (stage - pass));
      }
    }
  }
  UNROLL for (std::size_t i = 0; i < own_keys; ++i) own[i * threads] = held[i];
}

// The next two find A, B and their product one after another.

__global__ void naive_product(float* a) {
  const float* const b = a + area;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (unsigned k = 0; k < side; ++k) sum += a[i / side * side + k] * b[k * side + i % side];
  a[2 * area + i] = sum;
}

__global__ void tiled_product(float* a) {
  __shared__ float of_a[16][16];
  __shared__ float of_b[16][16];
  const float* const b = a + area;
  const unsigned x = threadIdx.x % 16;
  const unsigned y = threadIdx.x / 16;
  const unsigned row = blockIdx.x / (side / 16) * 16 + y;
  const unsigned column = blockIdx.x % (side / 16) * 16 + x;
  float sum = 0;
  for (unsigned start = 0; start < side; start += 16) {
    of_a[y][x] = a[row * side + start + x];
    of_b[y][x] = b[(start + y) * side + column];
    __syncthreads();
    for (unsigned k = 0; k < 16; ++k) sum += of_a[y][k] * of_b[k][x];
    __syncthreads();
  }
  a[2 * area + row * side + column] = sum;
}

/// Prints the best of 7 runs, and returns whether all gave `expected`.
template <typename T, typename Launch>
bool measure(const char* name, const std::vector<T>& input, const std::vector<T>& expected,
             Launch launch) {
  const std::size_t bytes = input.size() * sizeof(T);
  T* keys = nullptr;
  bool is_right = hipMalloc(reinterpret_cast<void**>(&keys), bytes) == hipSuccess;
  hipStream_t stream = nullptr;  // HIP-CPU gets this sort wrong on the null stream.
  is_right &= hipStreamCreate(&stream) == hipSuccess;
  std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
  for (int repeat = 0; repeat < 7 && is_right; ++repeat) {
    is_right &= hipMemcpy(keys, input.data(), bytes, hipMemcpyHostToDevice) == hipSuccess;
    const auto start = std::chrono::steady_clock::now();
    launch(keys, stream);
    is_right &= hipDeviceSynchronize() == hipSuccess;
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    std::vector<T> output(input.size());
    is_right &= hipMemcpy(output.data(), keys, bytes, hipMemcpyDeviceToHost) == hipSuccess &&
                output == expected;
  }
  is_right &= hipFree(keys) == hipSuccess && hipStreamDestroy(stream) == hipSuccess;
  std::printf("%-14s %8.2f ms  %s\n", name, best.count(), is_right ? "verified" : "WRONG");
  return is_right;
}

}  // namespace

int main() {
  Keys input(length + 1);
  std::generate_n(input.begin(), length, std::mt19937(1));

  Keys sorted = input;
  std::sort(sorted.begin(), sorted.begin() + length);
  bool is_right = measure("no barriers", input, sorted, [](unsigned* keys, hipStream_t stream) {
    for (unsigned run = 2; run <= length; run *= 2) {
      for (unsigned distance = run / 2; distance > 0; distance /= 2) {
        hipLaunchKernelGGL(one_pass, length / tile_length, threads, 0, stream, keys, run, distance);
      }
    }
  });

  Keys tiles = input;
  for (auto tile = tiles.begin(); tile < tiles.begin() + length; tile += tile_length)
    std::sort(tile, tile + tile_length);
  is_right &= measure("barriers", input, tiles, [](unsigned* keys, hipStream_t stream) {
    hipLaunchKernelGGL(sort_tiles, length / tile_length, threads, 0, stream, keys);
  });

  Keys summed = input;
  summed.back() = std::accumulate(input.begin(), input.end(), 0U);
  is_right &= measure("shuffles", input, summed, [](unsigned* keys, hipStream_t stream) {
    hipLaunchKernelGGL(add_up, length / threads, threads, 0, stream, keys);
  });

  Keys columns = input;
  for (unsigned thread = 0; thread < length / own_keys; ++thread) {
    unsigned* const first = &columns[thread / threads * threads * own_keys + thread % threads];
    Keys own(own_keys);
    for (std::size_t i = 0; i < own_keys; ++i) own[i] = first[i * threads];
    std::sort(own.begin(), own.end());
    for (std::size_t i = 0; i < own_keys; ++i) first[i * threads] = own[i];
  }
  is_right &= measure("registers", input, columns, [](unsigned* keys, hipStream_t stream) {
    hipLaunchKernelGGL(in_registers, length / own_keys / threads, threads, 0, stream, keys);
  });

  // Small whole numbers, so that every sum is exact.
  std::vector<float> factors(std::size_t{3} * area);
  for (unsigned i = 0; i < 2 * area; ++i) factors[i] = static_cast<float>(input[i] % 5);
  std::vector<float> product = factors;
  for (unsigned i = 0; i < area; ++i) {
    for (unsigned column = 0; column < side; ++column)
      product[2 * area + i / side * side + column] +=
          factors[i] * factors[area + i % side * side + column];
  }
  is_right &= measure("naive product", factors, product, [](float* a, hipStream_t stream) {
    hipLaunchKernelGGL(naive_product, area / threads, threads, 0, stream, a);
  });
  is_right &= measure("tiled product", factors, product, [](float* a, hipStream_t stream) {
    hipLaunchKernelGGL(tiled_product, area / threads, threads, 0, stream, a);
  });
  return is_right ? 0 : 1;
}
