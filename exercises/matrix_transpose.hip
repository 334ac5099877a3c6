// Find the bug. Then run with --profile, and take away the bank conflicts too.
//
//   ./run hipcheck exercises/matrix_transpose.hip
#include "exercise.hpp"

constexpr int side = 32;

__global__ void transpose(const int* input, int* output, int size) {
  __shared__ int tile[side][side];
  const int left = blockIdx.x * side;
  const int top = blockIdx.y * side;
  const int x = threadIdx.x;
  for (int y = threadIdx.y; y < side; y += blockDim.y) {
    tile[y][x] = input[(top + y) * size + left + x];
  }
  for (int y = threadIdx.y; y < side; y += blockDim.y) {
    output[(left + y) * size + top + x] = tile[x][y];
  }
}

int main() {
  const int size = 2 * side;
  const Numbers matrix = random_numbers(size * size, 1000);
  Numbers expected(size * size);
  for (int i = 0; i < size * size; ++i) expected[i] = matrix[i % size * size + i / size];

  const OnDevice input(matrix), output(Numbers(size * size, -1));
  transpose<<<dim3(2, 2), dim3(side, 8)>>>(input.data(), output.data(), size);
  return output.compare_with(expected);
}
