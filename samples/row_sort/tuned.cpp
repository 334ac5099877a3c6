#include "samples/row_sort/tuned.hpp"

#include <cstdint>

#include "common/hip/hip_sample.hpp"
#include "kernels/row_sort/3_tuned.hpp"

namespace hipladder::row_sort {

template <typename Key>
void run_tuned(HipSample& gpu, const Job<Key>& job) {
  sort_with_library(gpu, job);
}

template void run_tuned(HipSample&, const Job<std::uint32_t>&);
template void run_tuned(HipSample&, const Job<std::int32_t>&);
template void run_tuned(HipSample&, const Job<float>&);
template void run_tuned(HipSample&, const Job<std::uint64_t>&);
template void run_tuned(HipSample&, const Job<std::int64_t>&);
template void run_tuned(HipSample&, const Job<double>&);

}  // namespace hipladder::row_sort
