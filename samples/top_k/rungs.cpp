#include "kernels/compiled_once/calls.hpp"
#include "kernels/top_k/1_sort.hpp"
#include "kernels/top_k/2_prune.hpp"
#include "kernels/top_k/3_tuned.hpp"
#include "kernels/top_k/4_vendor.hpp"

namespace hipladder::selection {

template <typename Key>
RungTable<Job<Key>> ladder_for() {
  // clang-format off
  std::vector<Rung<Job<Key>>> rungs{
      {{"sort",  "sort each row, and keep the first k"},           select_by_sorting,   sorting_scratch},
      {{"prune", "merge lists in pairs, and keep k of each"},      select_by_pruning,   pruning_scratch},
      {{"tuned", "hipladder::top_k, which drops losers on sight"}, select_with_library, library_scratch},
  };
  // clang-format on
  if constexpr (vendor::exists)
    rungs.push_back({{"vendor", vendor::name}, select_with_vendor, vendor_scratch});
  return {"top_k", "Finds the k largest keys of each row, in order, and where they were.", rungs};
}

RungTables<Job> ladder() {
  return {ladder_for<std::uint32_t>(), ladder_for<std::int32_t>(), ladder_for<float>(),
          ladder_for<std::uint64_t>(), ladder_for<std::int64_t>(), ladder_for<double>()};
}

}  // namespace hipladder::selection
