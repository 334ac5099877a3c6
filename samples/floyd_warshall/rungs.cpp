#include "kernels/floyd_warshall/1_naive.hpp"
#include "kernels/floyd_warshall/2_blocked.hpp"
#include "kernels/floyd_warshall/3_tuned.hpp"

namespace hipladder::floyd_warshall {

RungTable<Job> ladder() {
  // clang-format off
  const std::vector<Rung<Job>> rungs{
      {{"naive",   "a launch for each node"},          solve_node_by_node},
      {{"blocked", "tiles, in three phases"},          solve_in_phases<block_side, relax_tiles, block_side>},
      {{"tuned",   "4 x 4 distances for each thread"}, solve_in_phases<largest_tile, relax_patches, patches_across>},
  };
  // clang-format on
  return {"floyd_warshall", "Finds the shortest paths between all pairs of towns.", rungs};
}

}  // namespace hipladder::floyd_warshall
