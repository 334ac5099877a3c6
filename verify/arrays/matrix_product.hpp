#pragma once

#include <cstddef>
#include <vector>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

/// `a` (m x k) times `b` (k x n), all stored by rows, summed in double precision on all cores.
Expected<float> matrix_product(const std::vector<float>& a, const std::vector<float>& b,
                               std::size_t m, std::size_t n, std::size_t k);

}  // namespace hipladder::verify
