// Make it fast. For each row of scores, this kernel finds the logarithm of the sum of their
// exponentials: the log-sum-exp, used in training neural networks. It is right, but it reads every
// score twice. Make it read each one once, and keep it right for rows that start with -infinity.
//
// The matrix is stored by columns, so that a thread can have a row to itself and still be
// coalesced.
//
//   ./run hipcheck exercises/softmax.hip --max-transactions 900
#include <hip/hip_fp16.h>

#include <cmath>

#include "exercise.hpp"

constexpr int rows = 256;
constexpr int columns = 100;

__global__ void log_sum_exp(const __half* scores, float* results) {
  const int row = threadIdx.x;
  float max = -INFINITY;
  for (int column = 0; column < columns; ++column) {
    max = fmaxf(max, __half2float(scores[column * rows + row]));
  }
  float sum = 0;
  for (int column = 0; column < columns; ++column) {
    sum += expf(__half2float(scores[column * rows + row]) - max);
  }
  results[row] = max + logf(sum);
}

int main() {
  // Odd rows lie far below zero and even rows far above, where a float cannot hold the exponential.
  const Numbers steps = random_numbers(rows * columns, 16);
  std::vector<__half> scores(steps.size());
  std::vector<double> sums(rows);
  for (int i = 0; i < rows * columns; ++i) {
    const int row = i % rows;
    const bool is_masked = i / rows < row % 5;
    const float score = is_masked ? -INFINITY : static_cast<float>(steps[i] + 200 - row % 2 * 400);
    scores[i] = __float2half(score);
    sums[row] += std::exp(double{score});
  }

  __half* device_scores = nullptr;
  float* device_results = nullptr;
  std::vector<float> results(rows);
  const std::size_t bytes = scores.size() * sizeof(__half);
  require(hipMalloc(&device_scores, bytes));
  require(hipMalloc(&device_results, rows * sizeof(float)));
  require(hipMemcpy(device_scores, scores.data(), bytes, hipMemcpyHostToDevice));
  log_sum_exp<<<1, rows>>>(device_scores, device_results);
  require(hipGetLastError());
  require(hipMemcpy(results.data(), device_results, rows * sizeof(float), hipMemcpyDeviceToHost));
  require(hipFree(device_scores));
  require(hipFree(device_results));

  for (int row = 0; row < rows; ++row) {
    if (std::abs(results[row] - std::log(sums[row])) < 1e-4) continue;
    std::printf("row %d: found %f, expected %f\nFAILED\n", row, results[row], std::log(sums[row]));
    return 1;
  }
  std::printf("PASSED!\n");
  return 0;
}
