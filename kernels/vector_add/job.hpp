#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>

#include "common/hip/hip_sample.hpp"

namespace hipladder::vector_add {

inline constexpr unsigned stream_count = 3;

struct Job {
  std::size_t length;
  const float* a;
  const float* b;
  float* output;  ///< A rung that brings the sums back to the host points this at them.

  // For the rungs whose data starts and ends on the host, in pinned memory.
  const float* host_a;
  const float* host_b;
  float* host_sums;
  std::array<hipStream_t, stream_count> streams{};
};

}  // namespace hipladder::vector_add
