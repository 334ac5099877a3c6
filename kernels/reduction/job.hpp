#pragma once

#include <cstddef>

namespace hipladder::reduction {

struct Job {
  std::size_t length;
  const unsigned* numbers;
  unsigned* output;  ///< One number: their sum, modulo 2^32.
};

}  // namespace hipladder::reduction
