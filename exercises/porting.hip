// Finish the port. This kernel counts the runs of equal numbers in each row of a matrix: the row
// 7 7 2 7 has three. It came from CUDA, and its _sync calls have been replaced so that it compiles.
//
//   ./run hipcheck exercises/porting.hip --max-transactions 400
#include "exercise.hpp"

// A wave takes one row at a time, and goes along it in pieces of one number for each lane.
__global__ void count_runs(const int* matrix, int* runs, int rows, int columns) {
  const int lane = threadIdx.x & 31;
  const int wave = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;
  const int waves = gridDim.x * blockDim.x / warpSize;
  for (int row = wave; row < rows; row += waves) {
    int count = 0;
    int last_of_piece = -1;  // No number is negative.
    for (int first = 0; first < columns; first += warpSize) {
      const bool is_inside = first + lane < columns;
      const int number = is_inside ? matrix[row * columns + first + lane] : 0;
      const int from_below = __shfl_up(number, 1);  // The number of the lane below this one.
      const int before = lane == 0 ? last_of_piece : from_below;
      count += __popc(__ballot(is_inside && number != before));
      last_of_piece = __shfl(number, 0x1f);
    }
    if (lane == 0) runs[row] = count;
  }
}

int main() {
  const int rows = 20;
  const int columns = 208;
  const Numbers matrix = random_numbers(rows * columns, 2);
  Numbers expected(rows);
  for (int i = 0; i < rows * columns; ++i) {
    if (i % columns == 0 || matrix[i] != matrix[i - 1]) ++expected[i / columns];
  }

  const OnDevice input(matrix), runs(Numbers(rows, -1));
  count_runs<<<2, 256>>>(input.data(), runs.data(), rows, columns);
  return runs.compare_with(expected);
}
