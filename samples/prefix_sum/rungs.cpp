#include "kernels/prefix_sum/1_hillis_steele.hpp"
#include "kernels/prefix_sum/2_blelloch.hpp"
#include "kernels/prefix_sum/3_wave.hpp"
#include "kernels/prefix_sum/4_tuned.hpp"
#include "kernels/prefix_sum/5_vendor.hpp"
#include "kernels/prefix_sum/levels.hpp"
#include "samples/prefix_sum/sample.hpp"

namespace hipladder::prefix_sum {

ArrayLadder<Job> ladder() {
  // clang-format off
  std::vector<ArrayRung<Job>> rungs{
      {{"hillis-steele", "doubling distances, in shared memory"}, scan_in_levels<hillis_steele>, totals_of_all_levels},
      {{"blelloch",      "up a tree and down again"},             scan_in_levels<blelloch>,      totals_of_all_levels},
      {{"wave",          "a scan in each wave, by shuffles"},     scan_in_levels<scan_by_waves>, totals_of_all_levels},
      {{"tuned",         "a single pass, with look-back"},        SinglePass<>::scan,            SinglePass<>::scratch_bytes},
  };
  // clang-format on
  if constexpr (vendor::exists) {
    rungs.push_back({{"vendor", vendor::name}, scan_with_vendor, vendor_scratch<ArrayGpu>});
  }
  return {"prefix_sum", "Computes running totals, from the textbook scans to a single pass.",
          rungs};
}

}  // namespace hipladder::prefix_sum
