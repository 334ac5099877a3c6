// The parts of CUDA that HIP lacks, or in which it differs. A failed assertion fails the launch.
#undef NDEBUG
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>

#include <cassert>

namespace cg = cooperative_groups;

__device__ float4 stored[4];

__global__ void load_and_store() {
  __stcs(&stored[0], make_float4(1, 2, 3, 4));
  __stcg(&stored[1].x, 5);
  __stwb(&stored[2].x, 6);
  __stwt(&stored[3].x, 7);
  assert(__ldcs(&stored[0]).w == 4 && __ldcv(&stored[0]).y == 2 && __ldcv(&stored[0].z) == 3);
  assert(__ldca(&stored[1].x) == 5 && __ldcg(&stored[2].x) == 6 && __ldlu(&stored[3].x) == 7);
}

__device__ int2 flags;

__global__ void poll() {
  if (threadIdx.x == 0)
    while (__ldcv(&flags.x) == 0) continue;
  if (threadIdx.x == 32)
    while (__ldcv(&flags).y == 0) continue;
  if (threadIdx.x == 64) __stwt(&flags, make_int2(1, 1));
}

__global__ void calculate() {
  assert(umin(-1, 2) == 2 && umax(-1, 2) == UINT_MAX);
  assert(__dp4a(0x01ff0203, 0x04050607, 1) == 33);
  assert(__dp4a(0x01ff0203U, 0x04050607U, 1U) == 1313);
  assert(__dp4a(make_char4(1, -1, 2, 3), make_char4(4, 5, 6, 7), 1) == 33);
  assert(__half2int_rn(2.75F) == 3 && __half2int_ru(2.25F) == 3 && __half2int_rd(-2.25F) == -3);
  assert(__half2float(__float2half_rz(1e9F)) == 65504 &&
         __half2float(__int2half_rd(-2049)) == -2050);
  assert(__half2float(__int2half_rz(2051)) == 2050 && __bfloat162int_ru(2.25F) == 3);
}

__global__ void reduce_tiles() {
  __shared__ cg::block_tile_memory<256> memory;
  const cg::thread_block block = cg::this_thread_block(memory);
  const unsigned i = threadIdx.x;
  assert(cg::reduce(cg::tiled_partition<32>(block), i, cg::greater<unsigned>()) == (i | 31));
  const cg::thread_block_tile<64> pair = cg::tiled_partition<64>(block);
  // Tiles do not wait for each other.
  for (unsigned round = 0; round < pair.meta_group_rank(); ++round)
    assert(cg::reduce(pair, i, cg::plus<unsigned>()) == i / 64 * 4096 + 2016);
  block.sync();
  assert(cg::reduce(cg::tiled_partition<128>(block), i, cg::less<unsigned>()) == i / 128 * 128);
}

int main() {
  assert(cudaProfilerStart() == cudaSuccess);
  load_and_store<<<1, 1>>>();
  poll<<<1, 96>>>();
  calculate<<<1, 1>>>();
  reduce_tiles<<<2, 256>>>();
  assert(cudaDeviceSynchronize() == cudaSuccess);
  assert(cudaProfilerStop() == cudaSuccess);
}
