#pragma once

#include <hip/hip_fp16.h>

#include <memory>

#include "common/hip/hip_sample.hpp"

namespace hipladder::matrix_cores {

/// Both a and b are contiguous along k. Every matrix has fewer than 2^32 elements.
struct Matrices {
  unsigned m;
  unsigned n;
  unsigned k;
  const __half* a;  ///< m x k
  const __half* b;  ///< n x k: each row here is a column of the second factor.
  float* output;    ///< m x n
};

struct Place {
  unsigned row;
  unsigned column;
};

struct Job : Matrices {
  unsigned wave_size;
  std::shared_ptr<void> vendor_handle;
};

}  // namespace hipladder::matrix_cores
