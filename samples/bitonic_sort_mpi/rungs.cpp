#include "kernels/bitonic_sort_mpi/1_flip.hpp"
#include "kernels/bitonic_sort_mpi/2_merge.hpp"
#include "kernels/bitonic_sort_mpi/3_crossing.hpp"
#include "kernels/compiled_once/calls.hpp"

namespace hipladder::bitonic_mpi {

template <typename Code>
RungTable<Job<Code>> ladder_for() {
  // clang-format off
  const std::vector<Rung<Job<Code>>> rungs{
      {{"flip",     "swap parts, keep one side of a flip, and sort again"},  sort_by_flips,     one_share},
      {{"merge",    "swap parts, and keep one end of their merge"},          sort_by_merges,    two_shares},
      {{"crossing", "send only the keys that change sides"},                 sort_by_crossings, two_shares},
  };
  // clang-format on
  return {"bitonic_sort_mpi",
          "Sorts keys with a bitonic network of MPI ranks. Start it with mpirun -n RANKS.", rungs};
}

std::tuple<RungTable<Job<std::uint32_t>>, RungTable<Job<std::uint64_t>>> ladder() {
  return {ladder_for<std::uint32_t>(), ladder_for<std::uint64_t>()};
}

}  // namespace hipladder::bitonic_mpi
