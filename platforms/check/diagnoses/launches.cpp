// Launches that a GPU refuses.
#include "platforms/check/diagnoses/wording.hpp"

namespace hipladder::checker {
namespace {

void report_launch(const cpu::Launch& launch, const std::string& message, const char* advice) {
  Finding finding(Kind::launch, message, advice);
  finding.kernel = launch.kernel->name;
  report_here(std::move(finding),
              "launch of grid " + describe(launch.grid) + ", block " + describe(launch.block),
              nullptr);
}

}  // namespace

void report_refused_launch(const cpu::Launch& launch, hipError_t error) {
  const dim3 grid = launch.grid;
  const dim3 block = launch.block;
  const std::size_t limit = launch.device->shared_bytes();
  if (launch.dynamic_shared_bytes > limit - launch.kernel->shared_bytes) {
    report_launch(launch,
                  "a launch with " + to_string(launch.shared_bytes()) +
                      " bytes of shared memory, past the limit of " + to_string(limit),
                  "Use smaller tiles: static and dynamic shared memory count together.");
  } else if (error == hipErrorCooperativeLaunchTooLarge) {
    report_launch(
        launch, "a cooperative launch of more blocks than the device holds at once",
        "Size the grid by hipOccupancyMaxActiveBlocksPerMultiprocessor, and loop in the kernel.");
  } else if (error != hipErrorInvalidConfiguration) {
    report_launch(launch, "a launch on a stream that does not exist",
                  "Create the stream before the launch, and destroy it afterwards.");
  } else if (grid.x == 0 || grid.y == 0 || grid.z == 0) {
    report_launch(launch, "a launch with an empty grid",
                  "Round the grid up, as (n + block - 1) / block, and skip the launch if n is 0.");
  } else if (const double threads = 1.0 * block.x * block.y * block.z;
             threads == 0 || threads > cpu::max_block_threads) {
    report_launch(launch, "a launch with a block outside the limit of 1 to 1024 threads",
                  "Use smaller blocks and more of them; the grid comes first, then the block.");
  } else {
    report_launch(
        launch, "a launch with a grid past the limits",
        "Keep to 65535 blocks in y and z and under 2^32 threads in x, and loop in the kernel.");
  }
}

void note_foreign_handle(const char* call, const char* handle) {
  const Lock lock;
  report_here({Kind::launch, std::string(handle) + " of another device, which HIP refuses",
               "A handle belongs to the device that was current when it was made: call "
               "hipSetDevice before that."},
              call, nullptr);
}

void report_launch_bound(const cpu::Launch& launch) {
  report_launch(launch,
                "a launch with a block past the kernel's own limit of " +
                    to_string(launch.kernel->most_threads) + " threads",
                "Use smaller blocks, or raise the kernel's __launch_bounds__.");
}

}  // namespace hipladder::checker
