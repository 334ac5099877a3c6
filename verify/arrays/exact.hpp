// The references of the jobs that have exactly one right answer. Sums wrap around at 2^32.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

Expected<float> vector_sum(const std::vector<float>& a, const std::vector<float>& b);

Expected<float> transposed(const std::vector<float>& matrix, std::size_t rows, std::size_t columns);

Expected<unsigned> total(const std::vector<unsigned>& numbers);

/// Inclusive: element i is the sum of numbers 0 to i.
Expected<unsigned> prefix_sums(const std::vector<unsigned>& numbers);

Expected<unsigned> byte_counts(std::string_view bytes);

}  // namespace hipladder::verify
