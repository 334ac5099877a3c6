// Where C++ leaves the result open, and a CPU's differs from a GPU's. The operands are arguments,
// so that the compiler cannot work anything out.
#include "expect.hpp"

__global__ void divide(int zero, int minus_one, int lowest, volatile long long* results) {
  results[0] = 7 / zero;
  results[1] = 7 % zero;
  results[2] = 7ULL / static_cast<unsigned long long>(zero);
  results[3] = lowest % minus_one;
  EXPECT(lowest / minus_one == INT_MIN);
  EXPECT(7 / minus_one == -7);
}

__global__ void convert(float huge, float negative, float not_a_number) {
  EXPECT(static_cast<int>(huge) == INT_MAX);
  EXPECT(static_cast<int>(-huge) == INT_MIN);
  EXPECT(static_cast<unsigned>(huge) == UINT_MAX);
  EXPECT(static_cast<unsigned>(negative) == 0);
  EXPECT(static_cast<unsigned>(static_cast<double>(negative)) == 0);
  EXPECT(static_cast<int>(negative) == -5);
  EXPECT(static_cast<int>(not_a_number) == 0);
}

/// x86 wraps the count of one shift too, but not those of a vector of shifts.
__global__ void shift(unsigned* words, unsigned long long* long_words) {
  words[threadIdx.x] = 1U << threadIdx.x;
  long_words[threadIdx.x] = ~0ULL >> threadIdx.x;
}

void check_shifts() {
  constexpr unsigned threads = 128;
  auto* const words = zeroed<unsigned>(threads);
  auto* const long_words = zeroed<unsigned long long>(threads);
  shift<<<1, threads>>>(words, long_words);
  finish();
  for (unsigned count = 0; count < threads; ++count)
    EXPECT(words[count] == 1U << count % 32 && long_words[count] == ~0ULL >> count % 64);
}

/// A product that was rounded before the subtraction would leave zero.
__global__ void fuse(float above_one, float below_one) {
  EXPECT(above_one * below_one - 1 == -0x1p-30F);
}

__global__ void double_a_vector(const float* from, float* to) {
  const float4 vector = *reinterpret_cast<const float4*>(from);
  *reinterpret_cast<float4*>(to) = vector + vector;
}

void check_misaligned_vectors() {
  float* const numbers = zeroed<float>(12);
  for (int i = 0; i < 6; ++i) numbers[i] = i;
  double_a_vector<<<1, 1>>>(numbers + 1, numbers + 7);
  finish();
  EXPECT(numbers[7] == 2 && numbers[10] == 8 && numbers[11] == 0);
}

int main() {
  on_each_device([](int) {
    divide<<<1, 1>>>(0, -1, INT_MIN, zeroed<long long>(4));
    convert<<<1, 1>>>(1e20F, -5.5F, __builtin_nanf(""));
    fuse<<<1, 1>>>(1 + 0x1p-15F, 1 - 0x1p-15F);
    check_shifts();
    check_misaligned_vectors();
  });
}
