#include "samples/top_k/rungs.hpp"

#include <hipladder/sort.hpp>

#include <cstdint>

#include "common/hip/hip_sample.hpp"
#include "kernels/top_k/1_sort.hpp"
#include "kernels/top_k/2_prune.hpp"
#include "kernels/top_k/4_vendor.hpp"
#include "samples/top_k/tuned.hpp"

namespace hipladder::selection {

template <typename Key>
std::vector<Rung<Key>> rungs() {
  // clang-format off
  std::vector<Rung<Key>> table{
      {{"sort",  "sort each row, and keep the first k"},           select_by_sorting, sorting_scratch_bytes<Key>},
      {{"prune", "merge lists in pairs, and keep k of each"},      select_by_pruning, pruning_scratch_bytes<Key>},
      {{"tuned", "hipladder::top_k, which drops losers on sight"}, run_tuned,         top_k_scratch_bytes<Key, Rows>},
  };
  // clang-format on
  if constexpr (vendor::exists) {
    table.push_back({{"vendor", vendor::name}, select_with_vendor, vendor_scratch_bytes<Key>});
  }
  return table;
}

template std::vector<Rung<std::uint32_t>> rungs();
template std::vector<Rung<std::int32_t>> rungs();
template std::vector<Rung<float>> rungs();
template std::vector<Rung<std::uint64_t>> rungs();
template std::vector<Rung<std::int64_t>> rungs();
template std::vector<Rung<double>> rungs();

}  // namespace hipladder::selection
