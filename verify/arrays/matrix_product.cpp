#include "verify/arrays/matrix_product.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

// The sums of one patch of the product stay in the first-level cache.
constexpr std::size_t patch_rows = 16;
constexpr std::size_t patch_columns = 128;

/// `a`, `b` and `product` point at the patch's first row and column.
void multiply_patch(const float* a, const float* b, float* product, std::size_t rows,
                    std::size_t columns, std::size_t n, std::size_t k) {
  double sums[patch_rows][patch_columns] = {};
  double from_b[patch_columns] = {};
  for (std::size_t step = 0; step < k; ++step) {
    std::copy_n(b + step * n, columns, from_b);
    for (std::size_t row = 0; row < rows; ++row) {
      const double from_a = a[row * k + step];
      for (std::size_t column = 0; column < patch_columns; ++column) {
        sums[row][column] += from_a * from_b[column];
      }
    }
  }
  for (std::size_t row = 0; row < rows; ++row) std::copy_n(sums[row], columns, product + row * n);
}

enum class Line { row, column };

/// The greatest Euclidean length among a matrix's rows, or among its columns.
double longest(Line line, const std::vector<float>& matrix, std::size_t rows, std::size_t columns) {
  std::vector<double> squares(line == Line::row ? rows : columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const double value = matrix[row * columns + column];
      squares[line == Line::row ? row : column] += value * value;
    }
  }
  return std::sqrt(*std::max_element(squares.begin(), squares.end()));
}

}  // namespace

Expected<float> matrix_product(const std::vector<float>& a, const std::vector<float>& b,
                               std::size_t m, std::size_t n, std::size_t k) {
  std::vector<float> product(m * n);
  for_each_piece(m, patch_rows, [&](std::size_t top, std::size_t bottom) {
    for (std::size_t left = 0; left < n; left += patch_columns) {
      multiply_patch(&a[top * k], &b[left], &product[top * n + left], bottom - top,
                     std::min(patch_columns, n - left), n, k);
    }
  });
  // By Cauchy and Schwarz, no element's terms add up to more.
  const double magnitude = longest(Line::row, a, m, k) * longest(Line::column, b, k, n);
  return {std::move(product), n, rounding_tolerance(k, magnitude)};
}

}  // namespace hipladder::verify
