// Correct code that looks like what hipcheck's checks of arrays and vectors are after.
#include <hip/hip_runtime.h>

#include <cassert>

template <typename T, int length>
__host__ __device__ int length_of(T (&)[length]) {
  return length;
}

struct Counted {
  int copies = 0;

  Counted() = default;
  __device__ Counted(const Counted& other) : copies(other.copies + 1) {}
};

__host__ __device__ int look_up(int index) {
  const int primes[] = {2, 3, 5};
  return *(primes + index);
}

__global__ void use_local_arrays(int zero) {
  int pair[2] = {1, 2}, *first = pair;
  float scale = 2, scaled[2] = {scale * pair[0], scale * pair[1]};
  Counted objects[2];
  int rows[2][3] = {};
  struct Inner {
    int member[2];

    __device__ int* begin() { return member; }
  };
  switch (zero) {
    case 0:
      ++*first;
      int crossed[2];
      assert(length_of(crossed) == 2);
      break;
    default:
      break;
  }
  const auto copy = [=] { return scaled[1] + length_of(scaled); };
  scaled[1] = 0;
  for (int round = 0; round < 2; ++round) {
    int both[2] = {round, 0};
    assert(__shfl(*both, 0) == round);
  }
  assert(copy() == 6 && length_of(objects) + length_of(rows[1]) == 5 && objects[1].copies == 0);
  assert(*Inner{}.begin() == 0 && pair[0] == 2 && look_up(1) == 3);
}

__global__ void use_vectors(float4* vectors, float* numbers) {
  const auto* unaligned = reinterpret_cast<float4*>(numbers + 1);
  if (reinterpret_cast<size_t>(unaligned) % sizeof *unaligned == 0) *vectors = unaligned[0];
  *vectors++ = make_float4(1, 2, 3, 4);
  *(float4*)vectors = *(vectors - 1);
  {
    const int vectors[2] = {2, 3};
    assert(vectors[0] * vectors[1] * ((float4*)numbers)[1].y == 12);
  }
}

int main() {
  float* numbers = nullptr;
  hipMalloc(&numbers, 32);
  use_local_arrays<<<1, 2>>>(0);
  use_vectors<<<1, 1>>>(reinterpret_cast<float4*>(numbers), numbers);
  hipFree(numbers);
  return look_up(2) - 5;
}
