// AMD's matrix instructions, D = A * B + C: MFMA on CDNA, and WMMA on RDNA. A wave holds each
// matrix across its lanes.
#pragma once

#include <hip/cpu/meetings.hpp>

namespace hipladder::cpu {

template <typename T, unsigned count>
using Vector = T __attribute__((ext_vector_type(count)));

// The types of an operand's elements: how they are stored, and what they stand for.

template <typename Stored, typename Number = Stored>
struct Converted {
  using Bits = Stored;
  __device__ static Number decode(Bits bits) { return bits; }
  __device__ static Bits encode(Number value) { return static_cast<Bits>(value); }
};
using Float = Converted<float>;
using Double = Converted<double>;
using Half = Converted<_Float16, float>;

struct Brain {
  using Bits = unsigned short;
  __device__ static float decode(Bits bits) {
    return __builtin_bit_cast(float, unsigned{bits} << 16);
  }
  __device__ static Bits encode(float value) {
    const auto bits = __builtin_bit_cast(unsigned, value);
    return __builtin_isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

/// Lane l has column l % side of B and D, and that row of A. It has `per_lane` of the `depth`
/// elements there, and lane l + side has the next.
template <typename In, typename Out, unsigned side, unsigned depth, unsigned per_lane>
struct Product {
  using Input = Vector<typename In::Bits, per_lane>;

  /// `row_of(i)` is the row of the lane's element i of D, or negative to leave that as it is.
  template <typename Sums, typename RowOf>
  __device__ static Sums of(Input a, Input b, Sums sums, RowOf row_of) {
    auto* const own = &__hipladder_exchange()->operands[__hipladder_rank()];
    __builtin_memcpy((*own)[0], &a, sizeof a);
    __builtin_memcpy((*own)[1], &b, sizeof b);
    const Lanes present = meet<Wait::offers>(0).present;
    __hipladder_check_sources(~0ULL);
    __hipladder_check_matrix();
    if (present != ~0ULL >> (64 - __builtin_amdgcn_wavefrontsize()))
      __hipladder_refuse("a matrix instruction needs every lane of the wave");
    for (unsigned i = 0; i < sizeof sums / sizeof(typename Out::Bits); ++i) {
      const int row = row_of(i);
      if (row >= 0) sums[i] = add_products(own - own_lane(), row, own_lane() % side, sums[i]);
    }
    __hipladder_wait(Wait::step);  // No lane may put down its next operands yet.
    return sums;
  }

  __device__ __attribute__((noinline)) static auto add_products(const unsigned (*lanes)[2][8],
                                                                unsigned row, unsigned column,
                                                                typename Out::Bits start) {
    const auto element = [&](unsigned lane, unsigned operand, unsigned k) {
      const auto* const elements =
          reinterpret_cast<const typename In::Bits*>(lanes[lane + k / per_lane * side][operand]);
      return In::decode(elements[k % per_lane]);
    };
    auto sum = Out::decode(start);
    for (unsigned k = 0; k < depth; ++k)
      sum = __builtin_elementwise_fma(element(row, 0, k), element(column, 1, k), sum);
    return Out::encode(sum);
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.

/// A lane's elements of D are runs of four rows, or for doubles of one.
#define MFMA(name, In, Out, side, depth)                                                        \
  namespace mfma_##In##side##_##depth {                                                         \
    using Shape = Product<In, Out, side, depth, side * depth / 64>;                             \
    using Sums = Vector<Out::Bits, side * side / 64>;                                           \
    INSTRUCTION("mfma." name, Sums, Shape::Input a, Shape::Input b, Sums c, int cbsz, int abid, \
                int blgp) {                                                                     \
      if ((cbsz | abid | blgp) != 0)                                                            \
        __hipladder_refuse("MFMA's cbsz, abid and blgp are not supported; pass 0");             \
      constexpr unsigned run = sizeof(Out::Bits) == 4 ? 4 : 1;                                  \
      return Shape::of(a, b, c, [](unsigned i) {                                                \
        return (i / run * (64 / side) + own_lane() / side) * run + i % run;                     \
      });                                                                                       \
    }                                                                                           \
  }

// RDNA 3: both halves of the wave hold all of A and B, and they take turns at the rows of D. A sum
// of 16 bits uses one half of each register, the upper if `is_high`.
// RDNA 4: each half of the wave holds half of A and B, and 8 neighbouring rows of D.
#define WMMA(name, In, type)                                                                       \
  namespace wmma_##In {                                                                            \
    using Floats = Vector<float, 8>;                                                               \
    using Whole = Vector<In::Bits, 16>;                                                            \
    using Part = Vector<In::Bits, 8>;                                                              \
    INSTRUCTION("wmma.f32.16x16x16." name ".v8f32.v16" type, Floats, Whole a, Whole b, Floats c) { \
      return Product<In, Float, 16, 16, 16>::of(                                                   \
          a, b, c, [](unsigned i) { return 2 * i + own_lane() / 16; });                            \
    }                                                                                              \
    INSTRUCTION("wmma." name ".16x16x16." name ".v16" type ".v16" type, Whole, Whole a, Whole b,   \
                Whole c, bool is_high) {                                                           \
      return Product<In, In, 16, 16, 16>::of(a, b, c, [=](unsigned i) {                            \
        return (i % 2 == 1) == is_high ? static_cast<int>(i / 2 * 2 + own_lane() / 16) : -1;       \
      });                                                                                          \
    }                                                                                              \
    INSTRUCTION("wmma.f32.16x16x16." name ".v8f32.v8" type, Floats, Part a, Part b, Floats c) {    \
      return Product<In, Float, 16, 16, 8>::of(                                                    \
          a, b, c, [](unsigned i) { return i + own_lane() / 16 * 8; });                            \
    }                                                                                              \
    INSTRUCTION("wmma." name ".16x16x16." name ".v8" type ".v8" type, Part, Part a, Part b,        \
                Part c, bool /*unused*/) {                                                         \
      return Product<In, In, 16, 16, 8>::of(a, b, c,                                               \
                                            [](unsigned i) { return i + own_lane() / 16 * 8; });   \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

MFMA("f32.16x16x4f32", Float, Float, 16, 4)
MFMA("f32.32x32x2f32", Float, Float, 32, 2)
MFMA("f32.16x16x16f16", Half, Float, 16, 16)
MFMA("f32.32x32x8f16", Half, Float, 32, 8)
MFMA("f32.16x16x16bf16.1k", Brain, Float, 16, 16)
MFMA("f32.32x32x8bf16.1k", Brain, Float, 32, 8)
MFMA("f64.16x16x4f64", Double, Double, 16, 4)
MFMA("f32.16x16x32.f16", Half, Float, 16, 32)
MFMA("f32.32x32x16.f16", Half, Float, 32, 16)
MFMA("f32.16x16x32.bf16", Brain, Float, 16, 32)
MFMA("f32.32x32x16.bf16", Brain, Float, 32, 16)
WMMA("f16", Half, "f16")
WMMA("bf16", Brain, "i16")

}  // namespace hipladder::cpu
