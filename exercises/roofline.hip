// Make it fast. This program works out a polynomial at many points, with a launch for each of its
// coefficients. A launch makes 2 operations for 12 bytes, which is memory-bound on any GPU.
// Raise that to 16 operations for 8 bytes: read each point once, and write each value once.
//
//   ./run hipcheck exercises/roofline.hip --max-transactions 1600
#include "exercise.hpp"

constexpr int length = 4096;
constexpr int terms = 8;

__global__ void add_term(const int* points, const int* coefficients, int term, int* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int so_far = term == 0 ? 0 : values[i];
  values[i] = so_far * points[i] + coefficients[term];
}

void evaluate(const int* points, const int* coefficients, int* values) {
  for (int term = 0; term < terms; ++term) {
    add_term<<<length / 256, 256>>>(points, coefficients, term, values);
  }
}

int main() {
  const Numbers points = random_numbers(length, 10);
  const Numbers coefficients = random_numbers(terms, 10);
  Numbers expected(length);
  for (int i = 0; i < length; ++i) {
    for (const int coefficient : coefficients) expected[i] = expected[i] * points[i] + coefficient;
  }

  const OnDevice device_points(points), device_coefficients(coefficients);
  const OnDevice values(Numbers(length, -1));
  evaluate(device_points.data(), device_coefficients.data(), values.data());
  return values.compare_with(expected);
}
