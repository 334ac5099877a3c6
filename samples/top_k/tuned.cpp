#include "samples/top_k/tuned.hpp"

#include <cstdint>

#include "common/hip/hip_sample.hpp"
#include "kernels/top_k/3_tuned.hpp"

namespace hipladder::selection {

template <typename Key>
void run_tuned(HipSample& gpu, const Job<Key>& job) {
  select_with_library(gpu, job);
}

template void run_tuned(HipSample&, const Job<std::uint32_t>&);
template void run_tuned(HipSample&, const Job<std::int32_t>&);
template void run_tuned(HipSample&, const Job<float>&);
template void run_tuned(HipSample&, const Job<std::uint64_t>&);
template void run_tuned(HipSample&, const Job<std::int64_t>&);
template void run_tuned(HipSample&, const Job<double>&);

}  // namespace hipladder::selection
