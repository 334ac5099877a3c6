#include "verify/arrays/exact.hpp"

#include <numeric>
#include <utility>

#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {

Expected<float> vector_sum(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> sum(a.size());
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = a[i] + b[i];
  return {std::move(sum)};
}

Expected<float> transposed(const std::vector<float>& matrix, std::size_t rows,
                           std::size_t columns) {
  constexpr std::size_t rows_in_cache = 16;
  std::vector<float> result(matrix.size());
  for_each_piece(rows, rows_in_cache, [&](std::size_t begin, std::size_t end) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = begin; row < end; ++row) {
        result[column * rows + row] = matrix[row * columns + column];
      }
    }
  });
  return {std::move(result), rows};
}

Expected<unsigned> total(const std::vector<unsigned>& numbers) {
  return {{std::accumulate(numbers.begin(), numbers.end(), 0U)}};
}

Expected<unsigned> prefix_sums(const std::vector<unsigned>& numbers) {
  std::vector<unsigned> sums(numbers.size());
  std::partial_sum(numbers.begin(), numbers.end(), sums.begin());
  return {std::move(sums)};
}

Expected<unsigned> byte_counts(std::string_view bytes) {
  std::vector<unsigned> counts(256);
  for (const char byte : bytes) ++counts[static_cast<unsigned char>(byte)];
  return {std::move(counts)};
}

}  // namespace hipladder::verify
