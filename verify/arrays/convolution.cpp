#include "verify/arrays/convolution.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "verify/arrays/inputs.hpp"
#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

std::vector<float> half_of_filter(FilterKind kind, std::size_t taps, std::uint64_t seed,
                                  unsigned array) {
  std::vector<float> weights(taps, 1);
  if (kind == FilterKind::random) weights = random_floats(taps, seed, array, 0.1F);
  if (kind == FilterKind::gaussian) {  // A row of Pascal's triangle.
    for (std::size_t i = 1; i < taps; ++i) {
      weights[i] = weights[i - 1] * static_cast<float>(taps - i) / static_cast<float>(i);
    }
  }
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (float& weight : weights) weight /= sum;
  return weights;
}

/// The position that `tap` reads for the pixel at `centre`.
std::size_t neighbour(std::size_t centre, std::size_t tap, std::size_t radius, std::size_t size) {
  return std::clamp(centre + tap, radius, size - 1 + radius) - radius;
}

}  // namespace

std::vector<float> Filter::weights() const {
  std::vector<float> square;
  for (const float row_weight : down) {
    for (const float column_weight : across) square.push_back(row_weight * column_weight);
  }
  return square;
}

Filter make_filter(FilterKind kind, unsigned radius, std::uint64_t seed) {
  const std::size_t taps = 2 * radius + 1;
  return {half_of_filter(kind, taps, seed, 1), half_of_filter(kind, taps, seed, 2)};
}

Expected<float> convolved(const std::vector<float>& planes, std::size_t width, std::size_t height,
                          const Filter& filter) {
  const std::size_t taps = filter.across.size();
  std::vector<float> result(planes.size());
  const auto filter_row = [&](std::size_t row) {
    const std::size_t y = row % height;
    std::vector<double> sums(width);
    for (std::size_t j = 0; j < taps; ++j) {
      const float* const line = &planes[(row - y + neighbour(y, j, taps / 2, height)) * width];
      for (std::size_t i = 0; i < taps; ++i) {
        const double weight = double{filter.down[j]} * filter.across[i];
        for (std::size_t x = 0; x < width; ++x) {
          sums[x] += weight * line[neighbour(x, i, taps / 2, width)];
        }
      }
    }
    std::copy(sums.begin(), sums.end(), &result[row * width]);
  };
  for_each_piece(planes.size() / width, 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) filter_row(row);
  });
  // One term more than the taps, as a kernel is given weights that are already rounded.
  return {std::move(result), width, rounding_tolerance(taps * taps + 1, 1)};
}

}  // namespace hipladder::verify
