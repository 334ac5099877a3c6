// The matrix instructions. Each element goes to the lane and the place that AMD's Matrix
// Instruction Calculator gives for it, and the product must come back in theirs.
#include <array>
#include <cstring>
#include <random>
#include <string>

#include "kernels/matrix_cores/families.hpp"
#include "tests/waves/one_wave.hpp"

namespace hipladder {
namespace {

using Floats4 [[gnu::vector_size(16)]] = float;
using Floats8 [[gnu::vector_size(32)]] = float;
using Floats16 [[gnu::vector_size(64)]] = float;
using Shorts4 [[gnu::vector_size(8)]] = short;
using Shorts8 [[gnu::vector_size(16)]] = short;
using Shorts16 [[gnu::vector_size(32)]] = short;

template <typename In, typename Sums>
struct alignas(64) Operands {
  In a, b;
  Sums sums;
};

#define MATRIX_KERNEL(name, In, Sums, ON_GPU, ...)                     \
  __global__ void name([[maybe_unused]] Operands<In, Sums>* of_lane) { \
    ON_GPU(auto& [a, b, sums] = of_lane[this_lane()];                  \
           sums = __builtin_amdgcn_##name(__VA_ARGS__);)               \
  }
MATRIX_KERNEL(mfma_f32_16x16x4f32, float, Floats4, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(mfma_f32_32x32x2f32, float, Floats16, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(mfma_f32_16x16x16f16, Shorts4, Floats4, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(mfma_f32_32x32x8f16, Shorts4, Floats16, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(mfma_f32_16x16x16bf16_1k, Shorts4, Floats4, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(mfma_f32_32x32x8bf16_1k, Shorts4, Floats16, ON_CDNA, a, b, sums, 0, 0, 0)
MATRIX_KERNEL(wmma_f32_16x16x16_f16_w32, Shorts16, Floats8, ON_RDNA3, a, b, sums)
MATRIX_KERNEL(wmma_f32_16x16x16_bf16_w32, Shorts16, Floats8, ON_RDNA3, a, b, sums)
MATRIX_KERNEL(wmma_f32_16x16x16_f16_w32_gfx12, Shorts8, Floats8, ON_RDNA4, a, b, sums)
MATRIX_KERNEL(wmma_f32_16x16x16_bf16_w32_gfx12, Shorts8, Floats8, ON_RDNA4, a, b, sums)

/// The bits of the numbers 0 to 3.
using Format = std::array<unsigned, 4>;
constexpr Format f32{0, 0x3f800000, 0x40000000, 0x40400000};
constexpr Format f16{0, 0x3c00, 0x4000, 0x4200};
constexpr Format bf16{0, 0x3f80, 0x4000, 0x4040};

struct Place {
  int lane;
  int element;
};

struct Layout {
  int side;
  int depth;
  Place (*of_input)(int row, int k);  ///< In A. B's is the same, with a column for the row.
  Place (*of_sum)(int row, int column);
  bool repeats_inputs = false;  ///< In the upper 16 lanes.
};

Place in_16x16(int i, int j) { return {16 * (i / 4) + j, i % 4}; }
Place in_32x32(int i, int j) { return {32 * (i / 4 % 2) + j, 4 * (i / 8) + i % 4}; }
const Layout cdna_16x16x4{16, 4, [](int i, int k) { return Place{16 * k + i, 0}; }, in_16x16};
const Layout cdna_32x32x2{32, 2, [](int i, int k) { return Place{32 * k + i, 0}; }, in_32x32};
const Layout cdna_16x16x16{16, 16,
                           [](int i, int k) {
                             return Place{16 * (k / 4) + i, k % 4};
                           },
                           in_16x16};
const Layout cdna_32x32x8{32, 8,
                          [](int i, int k) {
                            return Place{32 * (k / 4) + i, k % 4};
                          },
                          in_32x32};
const Layout rdna3{16, 16,
                   [](int i, int k) {
                     return Place{i, k};
                   },
                   [](int i, int j) {
                     return Place{16 * (i % 2) + j, i / 2};
                   },
                   true};
const Layout rdna4{16, 16,
                   [](int i, int k) {
                     return Place{16 * (k / 4 % 2) + i, 4 * (k / 8) + k % 4};
                   },
                   [](int i, int j) {
                     return Place{16 * (i / 8) + j, i % 8};
                   }};

using matrix_cores::Family;
using matrix_cores::family_of;

// A number does not tell the instruction, and a generic target has that of its GPUs.
static_assert(family_of("gfx1170") == Family::wmma4 && family_of("gfx1151") == Family::wmma3);
static_assert(family_of("gfx1250") == Family::none && family_of("gfx90c") == Family::none);
static_assert(family_of("gfx9_generic") == family_of("gfx906"));
static_assert(family_of("gfx9_4_generic") == family_of("gfx950"));
static_assert(family_of("gfx11_generic") == family_of("gfx1100"));
static_assert(family_of("gfx11_7_generic") == family_of("gfx1170"));
static_assert(family_of("gfx12_generic") == family_of("gfx1201"));
static_assert(family_of("gfx12_5_generic") == family_of("gfx1250"));

class Matrix : public OneWave {
 protected:
  static bool has(Family family, int wave_size) {
    const std::string name = properties().gcnArchName;
    return lanes() == wave_size && family_of(name) == family;
  }

  template <typename In, typename Sums>
  static void expect_product(void (*kernel)(Operands<In, Sums>*), const Layout& layout,
                             const Format& format) {
    std::minstd_rand random(7);
    const auto digit = [&](unsigned /*index*/) { return random() % 4; };
    const auto a = tabulate<unsigned>(layout.side * layout.depth, digit);
    const auto b = tabulate<unsigned>(layout.side * layout.depth, digit);

    std::vector<Operands<In, Sums>> operands(lanes());
    const auto put = [&](In& vector, int element, unsigned number) {
      constexpr std::size_t bytes = std::is_same_v<In, float> ? 4 : 2;
      std::memcpy(reinterpret_cast<char*>(&vector) + element * bytes, &format[number], bytes);
    };
    for (int i = 0; i < layout.side * layout.depth; ++i) {
      const auto [lane, element] = layout.of_input(i / layout.depth, i % layout.depth);
      for (const int copy : {lane, layout.repeats_inputs ? lane + 16 : lane}) {
        put(operands[copy].a, element, a[i]);
        put(operands[copy].b, element, b[i]);
      }
    }
    for (int i = 0; i < layout.side * layout.side; ++i) {
      const auto [lane, element] = layout.of_sum(i / layout.side, i % layout.side);
      operands[lane].sums[element] = static_cast<float>(1000 * i);
    }

    const DeviceArray<Operands<In, Sums>> on_device(lanes());
    ASSERT_EQ(hipMemcpy(on_device.data(), operands.data(), lanes() * sizeof operands[0],
                        hipMemcpyHostToDevice),
              hipSuccess);
    hipLaunchKernelGGL(kernel, 1, lanes(), 0, nullptr, on_device.data());
    operands = on_device.read();

    for (int i = 0; i < layout.side * layout.side; ++i) {
      const int row = i / layout.side;
      const int column = i % layout.side;
      unsigned sum = 1000 * i;
      for (int k = 0; k < layout.depth; ++k)
        sum += a[row * layout.depth + k] * b[column * layout.depth + k];
      const auto [lane, element] = layout.of_sum(row, column);
      ASSERT_EQ(float{operands[lane].sums[element]}, sum) << "row " << row << ", column " << column;
    }
  }
};
INSTANTIATE_ON_DEVICES(Matrix);

// A build for the CPU device knows which of the two RDNA GPUs it has.
#if !defined(RDNA) || RDNA == 3
TEST_P(Matrix, MfmaOnCdna) {
  if (!has(Family::mfma, 64)) GTEST_SKIP() << "this is no CDNA GPU";
  expect_product(mfma_f32_16x16x4f32, cdna_16x16x4, f32);
  expect_product(mfma_f32_32x32x2f32, cdna_32x32x2, f32);
  expect_product(mfma_f32_16x16x16f16, cdna_16x16x16, f16);
  expect_product(mfma_f32_32x32x8f16, cdna_32x32x8, f16);
  expect_product(mfma_f32_16x16x16bf16_1k, cdna_16x16x16, bf16);
  expect_product(mfma_f32_32x32x8bf16_1k, cdna_32x32x8, bf16);
}

TEST_P(Matrix, WmmaOnRdna3) {
  if (!has(Family::wmma3, 32)) GTEST_SKIP() << "this is no RDNA 3 GPU";
  expect_product(wmma_f32_16x16x16_f16_w32, rdna3, f16);
  expect_product(wmma_f32_16x16x16_bf16_w32, rdna3, bf16);
}
#endif

#if !defined(RDNA) || RDNA == 4
TEST_P(Matrix, WmmaOnRdna4) {
  if (!has(Family::wmma4, 32)) GTEST_SKIP() << "this is no RDNA 4 GPU";
  expect_product(wmma_f32_16x16x16_f16_w32_gfx12, rdna4, f16);
  expect_product(wmma_f32_16x16x16_bf16_w32_gfx12, rdna4, bf16);
}
#endif

}  // namespace
}  // namespace hipladder
