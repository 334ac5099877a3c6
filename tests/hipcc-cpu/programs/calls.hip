// Functions that cannot be inlined must still know their thread, and their block's shared memory.
#include "expect.hpp"

constexpr unsigned width = 20;
constexpr unsigned height = 5;

__shared__ unsigned table[height][width];

__device__ unsigned entry_of(unsigned x, unsigned y) { return 1000 * blockIdx.x + 100 * y + x; }
__device__ unsigned own_entry() { return table[threadIdx.y][threadIdx.x]; }
__device__ unsigned mirrored_entry() { return table[threadIdx.y][width - 1 - threadIdx.x]; }

__device__ unsigned sum_of_leaves(unsigned depth, const unsigned* extra) {
  if (depth == 0) return own_entry() + extra[threadIdx.x];
  return sum_of_leaves(depth - 1, extra) + sum_of_leaves(depth - 1, extra);
}

__device__ unsigned (*readers[])() = {own_entry, mirrored_entry};

struct Reader {
  __device__ virtual unsigned read() const { return own_entry(); }
};

struct MirroredReader : Reader {
  __device__ unsigned read() const override { return mirrored_entry(); }
};

__global__ void call_in_every_way() {
  __shared__ unsigned extra[width];
  if (threadIdx.y == 0) extra[threadIdx.x] = 3 * threadIdx.x;
  const unsigned own = entry_of(threadIdx.x, threadIdx.y);
  table[threadIdx.y][threadIdx.x] = own;
  __syncthreads();

  const unsigned depth = threadIdx.x % 4;
  EXPECT(sum_of_leaves(depth, extra) == (own + 3 * threadIdx.x) << depth);

  const bool mirrors = threadIdx.x % 3 == 0;
  const unsigned right = mirrors ? entry_of(width - 1 - threadIdx.x, threadIdx.y) : own;
  EXPECT(readers[mirrors]() == right);

  const Reader straight;
  const MirroredReader mirrored;
  const Reader* const reader = mirrors ? &mirrored : &straight;
  __syncthreads();  // The objects must outlive a wait.
  EXPECT(reader->read() == right);
}

/// As rocPRIM does for its atomics of 128 bits.
__device__ unsigned space_of(const void* address) {
#ifdef __HIP_DEVICE_COMPILE__
  const auto* const flat = (const __attribute__((address_space(0))) void*)address;
  if (__builtin_amdgcn_is_shared(flat)) return 's';
  if (__builtin_amdgcn_is_private(flat)) return 'p';
#endif
  return 'g';
}

template <bool Waits>
__global__ void tell_spaces_apart(unsigned* global) {
  extern __shared__ unsigned dynamic[];
  unsigned own[2] = {};
  if (Waits) __syncthreads();
  EXPECT(space_of(table) == 's' && space_of(dynamic + 1) == 's');
  EXPECT(space_of(own + threadIdx.x % 2) == 'p');
  EXPECT(space_of(global) == 'g');
}

int main() {
  on_each_device([](int) {
    call_in_every_way<<<3, dim3(width, height)>>>();
    tell_spaces_apart<false><<<2, 8, 8>>>(zeroed<unsigned>());
    tell_spaces_apart<true><<<2, 8, 8>>>(zeroed<unsigned>());
  });
}
