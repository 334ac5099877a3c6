#include "kernels/compiled_once/calls.hpp"
#include "kernels/row_sort/1_global.hpp"
#include "kernels/row_sort/2_shared.hpp"
#include "kernels/row_sort/3_tuned.hpp"
#include "kernels/row_sort/4_vendor.hpp"

namespace hipladder::row_sort {

template <typename Key>
RungTable<Job<Key>> ladder_for() {
  std::vector<Rung<Job<Key>>> rungs{
      {{"global", "a launch per pass, over all rows at once"}, sort_in_global_memory},
      {{"shared", "tiles in shared memory, many short rows to a tile"}, sort_in_shared_memory},
      {{"tuned", "hipladder::sort or argsort, tiled in registers"}, sort_with_library},
  };
  if constexpr (vendor::exists)
    rungs.push_back({{"vendor", vendor::name}, sort_with_vendor, vendor_scratch});
  return {"row_sort", "Sorts each row of a table, and with --indices says where each key was.",
          rungs};
}

RungTables<Job> ladder() {
  return {ladder_for<std::uint32_t>(), ladder_for<std::int32_t>(), ladder_for<float>(),
          ladder_for<std::uint64_t>(), ladder_for<std::int64_t>(), ladder_for<double>()};
}

}  // namespace hipladder::row_sort
