// For comparison: the vendor's reduction.
#pragma once

#include <cstddef>

#include "kernels/reduction/job.hpp"
#include "kernels/vendor_primitives.hpp"

namespace hipladder::reduction {

template <typename Gpu>
std::size_t vendor_scratch(const Job& job) {
  std::size_t bytes = 0;
  Gpu::require(vendor::sum(job.numbers, job.output, job.length, nullptr, bytes, nullptr));
  return bytes;
}

template <typename Gpu>
void sum_with_vendor(Gpu& gpu, Job& job) {
  if (job.length == 0) return gpu.zero(job.output, 1);
  std::size_t bytes = gpu.scratch_bytes();
  gpu.require(
      vendor::sum(job.numbers, job.output, job.length, gpu.scratch(), bytes, gpu.stream().get()));
}

}  // namespace hipladder::reduction
