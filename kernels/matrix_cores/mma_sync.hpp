// NVIDIA's counterpart of the structs in instruction.hpp, which includes it from sm_80 on.
#pragma once

#include "kernels/matrix_cores/job.hpp"

namespace hipladder::matrix_cores {

/// NVIDIA's mma.sync makes 16 x 8 sums, so we issue two. We permute k, as for RDNA 4.
struct MmaSync {
  static constexpr unsigned lanes = 32;
  static constexpr unsigned inputs = 8;
  static constexpr unsigned contiguous = 4;
  static constexpr unsigned sums = 8;

  __device__ static Place of_input(unsigned lane, unsigned i) {
    return {i / 4 * 8 + lane / 4, lane % 4 * 4 + i % 4};
  }
  __device__ static Place of_sum(unsigned lane, unsigned i) {
    return {i / 2 % 2 * 8 + lane / 4, i / 4 * 8 + lane % 4 * 2 + i % 2};
  }
  template <typename Halves, typename Floats>
  __device__ static Floats instruction(Halves a, Halves b, Floats c) {
    const auto x = __builtin_bit_cast(uint4, a);
    const auto y = __builtin_bit_cast(uint4, b);
    const auto eight_columns = [&](float* d, unsigned low, unsigned high) {
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
          " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(x.x), "r"(x.z), "r"(x.y), "r"(x.w), "r"(low), "r"(high));
    };
    eight_columns(c.at, y.x, y.y);
    eight_columns(c.at + 4, y.z, y.w);
    return c;
  }

  /// Loads 16 rows of a tile, from `chunk` on, as four squares of 8 x 8. Each lane names a row of
  /// one square. mma.sync wants the squares of a and of b in different orders, and loading them in
  /// the right order saves moving them between registers.
  template <typename Tile>
  __device__ static uint4 load_fragment(Tile& tile, unsigned top, unsigned chunk, bool is_a) {
    const unsigned lane = threadIdx.x % lanes;
    const void* const row = is_a ? &tile.at(top + lane % 16, chunk + lane / 16)
                                 : &tile.at(top + lane / 16 * 8 + lane % 8, chunk + lane / 8 % 2);
    uint4 x;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x.x), "=r"(x.y), "=r"(x.z), "=r"(x.w)
                 : "r"(shared_address(row))
                 : "memory");
    return is_a ? uint4{x.x, x.z, x.y, x.w} : x;
  }

  /// Starts to copy 16 bytes, which pass through no register.
  __device__ static void start_copy(void* shared, const void* global) {
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(shared_address(shared)),
                 "l"(global)
                 : "memory");
  }
  /// Makes a group of the copies that this thread has started since the last call.
  __device__ static void end_copies() { asm volatile("cp.async.commit_group;"); }
  __device__ static void await_all_groups_but_one() {
    asm volatile("cp.async.wait_group 1;" ::: "memory");
  }

  __device__ static unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
  }
};

}  // namespace hipladder::matrix_cores
