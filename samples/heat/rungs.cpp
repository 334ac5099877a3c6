#include <algorithm>

#include "kernels/heat/1_naive.hpp"
#include "kernels/heat/2_wide.hpp"
#include "kernels/heat/3_cooperative.hpp"
#include "kernels/heat/4_tuned.hpp"
#include "kernels/heat/5_two_devices.hpp"

namespace hipladder::heat {

RungTable<Job> ladder() {
  std::vector<Rung<Job>> rungs{
      {{"naive", "a thread for each cell, a launch for each step"}, step_by_cells},
      {{"wide", "four cells for each thread"}, step_by_quads},
  };
  if constexpr (has_whole_runtime) {
    rungs.push_back({{"cooperative", "one launch, whose grid synchronises"}, step_in_one_launch});
  }
  rungs.push_back({{"tuned", "several steps to a tile"}, step_by_tiles});
  if constexpr (has_whole_runtime) {
    rungs.push_back({{"two-devices", "half of the plate each, with halos"}, step_on_two_devices});
  }
  return {"heat", "Spreads heat over a plate: a stencil, step after step.", rungs};
}

RungTable<Job> rungs_on(unsigned device, RungTable<Job> table) {
  use_hip_device(device);
  if (can_launch_cooperatively()) return table;
  const auto needs_it = [](const Rung<Job>& rung) { return rung.name == "cooperative"; };
  table.rungs.erase(std::remove_if(table.rungs.begin(), table.rungs.end(), needs_it),
                    table.rungs.end());
  return table;
}

}  // namespace hipladder::heat
