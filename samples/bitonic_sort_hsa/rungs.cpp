#include <fmt/format.h>

#include "samples/bitonic_sort_hsa/sample.hpp"

namespace hipladder::bitonic_hsa {

static void launch_pass(HsaSample& gpu, const Job& job, unsigned stage, unsigned pass) {
  const std::size_t comparators = job.length / 2;
  // Both are powers of two, so the workgroups cover the grid exactly.
  const std::size_t most = std::min<std::size_t>(comparators, job.kernel.metadata.max_workgroup);
  std::uint16_t workgroup = 256;
  while (workgroup > 1 && workgroup > most) workgroup /= 2;
  gpu.launch(job.kernel, {static_cast<std::uint32_t>(comparators), workgroup}, job.keys,
             comparators, stage, pass, job.increasing);
}

template <bool WaitsForEach>
void sort_by_passes(HsaSample& gpu, Job& job) {
  for (unsigned stage = 0; std::size_t{1} << stage < job.length; ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) {
      launch_pass(gpu, job, stage, pass);
      if (WaitsForEach) gpu.wait();
    }
  }
}

RungTable<Job, HsaSample> ladder() {
  // clang-format off
  const std::vector<Rung<Job, HsaSample>> rungs{
      {{"wait-each",  "the host waits for each pass before it queues the next"},        sort_by_passes<true>},
      {{"stage-pass", "every pass is queued at once, and the barrier bit orders them"}, sort_by_passes<false>},
  };
  // clang-format on
  return {"bitonic_sort_hsa",
          fmt::format("Sorts keys with a launch per pass, through HSA alone: no HIP runtime.\n"
                      "A kernel of your own gets a thread for each comparator. Declare it as\n"
                      "  {}\n"
                      "with the Key of --type, and compile it with\n"
                      "  hipcc -O3 --offload-arch=TARGET --cuda-device-only "
                      "--no-gpu-bundle-output -c FILE.hip -o FILE.hsaco\n"
                      "or, for the CPU device, with\n"
                      "  hipcc-cpu --genco FILE.hip -o FILE.hsaco",
                      kernel_signature),
          rungs};
}

}  // namespace hipladder::bitonic_hsa
