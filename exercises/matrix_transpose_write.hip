// Write a kernel and its host code. add_transpose_on_gpu adds a square matrix to its own transpose:
//
//   1 2   gives   2 5
//   3 4           5 8
//
// The matrix is stored by rows, and its size need not be a multiple of your tile's. The limits ask
// for coalesced accesses and few bank conflicts. Pass the status of each HIP call to require().
//
//   ./run hipcheck exercises/matrix_transpose_write.hip --max-bank-conflicts 500 --max-transactions 1800
#include "exercise.hpp"

Numbers add_transpose_on_gpu([[maybe_unused]] const Numbers& matrix, [[maybe_unused]] int size) {
  // Your host code goes here, and your kernel above this function.
  return {};
}

int main() {
  const int largest = 80;
  for (const int size : {largest, 5}) {
    const Numbers matrix = random_numbers(size * size, 1000);
    Numbers expected(size * size);
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        expected[row * size + column] = matrix[row * size + column] + matrix[column * size + row];
      }
    }

    std::printf("size %d: ", size);
    if (compare(add_transpose_on_gpu(matrix, size), expected) != 0) return 1;
  }
  return 0;
}
