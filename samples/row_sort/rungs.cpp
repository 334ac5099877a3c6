#include "samples/row_sort/rungs.hpp"

#include <cstdint>

#include "common/hip/hip_sample.hpp"
#include "kernels/row_sort/1_global.hpp"
#include "kernels/row_sort/2_shared.hpp"
#include "kernels/row_sort/4_vendor.hpp"
#include "samples/row_sort/tuned.hpp"

namespace hipladder::row_sort {

template <typename Key>
std::vector<Rung<Key>> rungs() {
  std::vector<Rung<Key>> table{
      {{"global", "a launch per pass, over all rows at once"}, sort_in_global_memory},
      {{"shared", "tiles in shared memory, many short rows to a tile"}, sort_in_shared_memory},
      {{"tuned", "hipladder::sort or argsort, tiled in registers"}, run_tuned},
  };
  if constexpr (vendor::exists) {
    table.push_back({{"vendor", vendor::name}, sort_with_vendor, vendor_scratch_bytes<Key>});
  }
  return table;
}

template std::vector<Rung<std::uint32_t>> rungs();
template std::vector<Rung<std::int32_t>> rungs();
template std::vector<Rung<float>> rungs();
template std::vector<Rung<std::uint64_t>> rungs();
template std::vector<Rung<std::int64_t>> rungs();
template std::vector<Rung<double>> rungs();

}  // namespace hipladder::row_sort
