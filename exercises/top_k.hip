// Find the bug. The indices of the k greatest keys are wanted, and of equal keys the lower first.
//
//   ./run hipcheck exercises/top_k.hip
#include "exercise.hpp"

constexpr int length = 128;
constexpr int limit = 40;
constexpr int k = 16;

/// A key's place in the result is the number of keys that beat it.
__global__ void select_top(const int* keys, int* top_indices) {
  const int own = threadIdx.x;
  int place = 0;
  for (int other = 0; other < length; ++other) {
    if (keys[other] > keys[own]) ++place;
  }
  if (place < k) top_indices[place] = own;
}

int main() {
  const Numbers keys = random_numbers(length, limit);
  Numbers expected;
  for (int key = limit - 1; key >= 0; --key) {
    for (int i = 0; i < length; ++i) {
      if (keys[i] == key) expected.push_back(i);
    }
  }

  const OnDevice input(keys), top_indices(Numbers(k, -1));
  select_top<<<1, length>>>(input.data(), top_indices.data());
  return top_indices.compare_with(expected);
}
