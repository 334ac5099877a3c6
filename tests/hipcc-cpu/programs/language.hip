// What programs and libraries expect of a HIP compiler, with its pass for the host and its passes
// for the GPUs. Compile it with -DROWS=3 -include tile.hpp.
#include <hip/hip_fp16.h>

#include "expect.hpp"

// A port from CUDA may define such names before it includes a header that has them too.
#define __all_sync(mask, vote) __all(vote)
#include <hip/hip_cooperative_groups.h>

__global__ void see_macros() {
  int seen = 0;
#if defined(__HIP__) && defined(__HIPCC__) && defined(__HIP_PLATFORM_AMD__)
  ++seen;
#endif
#if defined(__AMDGCN__) && defined(__HIP_DEVICE_COMPILE__)
  ++seen;
#endif
#if __has_builtin(__builtin_amdgcn_ds_bpermute) && __has_builtin(__hip_atomic_load)
  ++seen;
#endif
  EXPECT(seen == 3);
#ifdef __GFX9__
  EXPECT(__popcll(__ballot(1)) == 64);
#else
  EXPECT(__popcll(__ballot(1)) == 32);
#endif
  EXPECT(tile_rows == 3);
}

__host__ char side() { return 'h'; }
__device__ char side() { return 'd'; }

/// As portability layers write it.
__host__ __device__ void add(int* total, int term) {
#ifdef __HIP_DEVICE_COMPILE__
  atomicAdd(total, term);
#else
  *total -= term;
#endif
}

/// Each thread's copy hands in its part when it is destroyed. The host's copies do not.
struct Sum {
  int* total;
  mutable int part;

  __host__ __device__ ~Sum() {
#ifdef __HIP_DEVICE_COMPILE__
    add(total, part);
#endif
  }
};

template <typename Body>
__global__ void for_each_thread(Body body) {
  const Body own = body;
  own();
}

void check_the_two_sides() {
  int* const total = zeroed<int>();
  const Sum sum{total, 0};
  for_each_thread<<<7, 90>>>([sum] __device__ {
    sum.part = 2;
    EXPECT(side() == 'd');
  });
  finish();
  EXPECT(side() == 'h');
  add(total, 1);
  EXPECT(*total == 7 * 90 * 2 - 1);
}

extern __shared__ int dynamic[];
extern __shared__ int dynamic[];

template <int factor, typename T>
__global__ void scale(int* result, T value) {
  dynamic[0] = factor * value;
  *result = dynamic[0];
}

void check_a_launch_that_is_hard_to_parse() {
  struct {
    int narrow : 5;
  } fields{-9};
  int* const result = zeroed<int>();
  scale<1 << 4><<<1, 1, sizeof(int)>>>(result, fields.narrow);
  finish();
  EXPECT(*result == -144);
}

namespace library {

/// Argument-dependent lookup must not find a rival in HIP's headers.
template <typename To, typename From>
To bit_cast(const From& from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

void check_its_own_bit_cast() { EXPECT(bit_cast<unsigned short>(__float2half(-2)) == 0xc000); }

}  // namespace library

int main() {
  library::check_its_own_bit_cast();
  on_each_device([](int) {
    see_macros<<<1, 64>>>();
    check_the_two_sides();
    check_a_launch_that_is_hard_to_parse();
  });
}
