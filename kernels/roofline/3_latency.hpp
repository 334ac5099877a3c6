// Probe 3: a pointer chase. Each load gives the address of the next, so only one is in flight.
#pragma once

#include "kernels/roofline/job.hpp"

namespace hipladder::roofline {

static __global__ void chase(const unsigned* next, unsigned* end) {
  // threadIdx.x is 0. With a literal 0, AMD's compiler would see that all lanes share the address,
  // and use the scalar cache. We want the vector loads that kernels use for their arrays.
  unsigned place = threadIdx.x;
  for (unsigned hop = 0; hop < hops; ++hop) place = next[place];
  *end = place;
}

inline void measure_latency(HipSample& gpu, Job& job) {
  gpu.launch(chase, 1, 1, 0, job.words, job.word);
}

/// Scratch memory is overwritten before each run, which pushes the path out of the caches.
inline std::size_t bytes_to_flush(const Job& job) { return job.length * sizeof(float); }

}  // namespace hipladder::roofline
