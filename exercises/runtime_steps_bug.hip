// Find the bugs. This program adds up six rows of numbers. One stream uploads the rows into two
// buffers in turn, while another adds each row to the sums. The kernel is right, and the host code
// leaves two things out of order. Mend both. More waits on the host would satisfy hipcheck, but
// would end the overlap, so let the host still wait only once.
//
//   ./run hipcheck exercises/runtime_steps_bug.hip
#include <algorithm>

#include "exercise.hpp"

constexpr int columns = 512;
constexpr std::size_t row_bytes = columns * sizeof(int);

__global__ void add_row(int* sums, const int* row) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i] += row[i];
}

Numbers sum_rows(const Numbers& numbers, std::size_t rows) {
  int* pinned = nullptr;
  int* sums = nullptr;
  int* buffers[2] = {};
  require(hipHostMalloc(&pinned, rows * row_bytes));
  require(hipMalloc(&sums, row_bytes));
  for (int*& buffer : buffers) require(hipMalloc(&buffer, row_bytes));
  std::copy(numbers.begin(), numbers.end(), pinned);

  hipStream_t upload = nullptr, compute = nullptr;
  hipEvent_t uploaded = nullptr;
  require(hipStreamCreateWithFlags(&upload, hipStreamNonBlocking));
  require(hipStreamCreateWithFlags(&compute, hipStreamNonBlocking));
  require(hipEventCreate(&uploaded));

  require(hipMemset(sums, 0, row_bytes));
  for (std::size_t row = 0; row < rows; ++row) {
    int* const buffer = buffers[row % 2];
    const int* const source = pinned + row * columns;
    require(hipMemcpyAsync(buffer, source, row_bytes, hipMemcpyHostToDevice, upload));
    require(hipEventRecord(uploaded, upload));

    require(hipStreamWaitEvent(compute, uploaded, 0));
    add_row<<<columns / 256, 256, 0, compute>>>(sums, buffer);
    require(hipGetLastError());
  }
  Numbers result(columns);
  require(hipMemcpyAsync(result.data(), sums, row_bytes, hipMemcpyDeviceToHost, compute));
  require(hipStreamSynchronize(compute));

  require(hipEventDestroy(uploaded));
  require(hipStreamDestroy(upload));
  require(hipStreamDestroy(compute));
  for (int* buffer : buffers) require(hipFree(buffer));
  require(hipFree(sums));
  require(hipHostFree(pinned));
  return result;
}

int main() {
  const int rows = 6;
  const Numbers numbers = random_numbers(rows * columns, 100);
  Numbers expected(columns);
  for (int i = 0; i < rows * columns; ++i) expected[i % columns] += numbers[i];
  return compare(sum_rows(numbers, rows), expected);
}
