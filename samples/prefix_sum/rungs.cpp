#include "kernels/prefix_sum/1_hillis_steele.hpp"
#include "kernels/prefix_sum/2_blelloch.hpp"
#include "kernels/prefix_sum/3_wave.hpp"
#include "kernels/prefix_sum/4_quads.hpp"
#include "kernels/prefix_sum/5_chained.hpp"
#include "kernels/prefix_sum/6_look_back.hpp"
#include "kernels/prefix_sum/7_window.hpp"
#include "kernels/prefix_sum/8_tuned.hpp"
#include "kernels/prefix_sum/9_vendor.hpp"
#include "kernels/prefix_sum/levels.hpp"
#include "kernels/prefix_sum/one_pass.hpp"

namespace hipladder::prefix_sum {

RungTable<Job> ladder() {
  // clang-format off
  std::vector<Rung<Job>> rungs{
      {{"hillis-steele", "doubling distances, in shared memory"}, scan_in_levels<hillis_steele>,       totals_of_all_levels},
      {{"blelloch",      "up a tree and down again"},             scan_in_levels<blelloch>,            totals_of_all_levels},
      {{"wave",          "a scan in each wave, by shuffles"},     scan_in_levels<scan_by_waves>,       totals_of_all_levels},
      {{"quads",         "four numbers to a thread"},             scan_by_quads,                       totals_of_tiles},
      {{"chained",       "one pass; wait for the tile before"},   scan_in_one_launch<chain>,           counter_and_statuses},
      {{"look-back",     "add up the unfinished tiles"},          scan_in_one_launch<look_back_alone>, counter_and_statuses},
      {{"window",        "look back at many tiles at once"},      scan_in_one_launch<look_back_together<default_block>>, counter_and_statuses},
      {{"tuned",         "large tiles, in registers"},            SinglePass<>::scan,                  SinglePass<>::scratch_bytes},
  };
  // clang-format on
  if constexpr (vendor::exists) {
    rungs.push_back({{"vendor", vendor::name}, scan_with_vendor, vendor_scratch});
  }
  return {"prefix_sum", "Computes running totals, from the textbook scans to a single pass.",
          rungs};
}

}  // namespace hipladder::prefix_sum
