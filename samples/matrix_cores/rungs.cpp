#include "kernels/matrix_cores/1_naive.hpp"
#include "kernels/matrix_cores/2_wave.hpp"
#include "kernels/matrix_cores/3_shared.hpp"
#include "kernels/matrix_cores/4_swizzled.hpp"
#include "kernels/matrix_cores/5_tuned.hpp"
#include "kernels/matrix_cores/6_vendor.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::matrix_cores {

RungTable<Job> ladder() {
  // clang-format off
  std::vector<Rung<Job>> rungs{
      {{"naive",    "a dot product for each thread; needs no matrix cores"}, multiply_by_threads},
      {{"wave",     "a matrix instruction for each wave"},                   multiply_by_waves},
      {{"shared",   "tiles in shared memory"},                               multiply_by_tiles<PlainTile>},
      {{"swizzled", "tiles without bank conflicts"},                         multiply_by_tiles<SwizzledTile>},
      {{"tuned",    "a pipeline of loads and products"},                     multiply_in_pipeline},
  };
  // clang-format on
  if constexpr (vendor::has_blas) {
    rungs.push_back({{"vendor", vendor::blas_name}, multiply_with_vendor});
  }
  return {"matrix_cores", "Multiplies matrices of halves on matrix cores, with float sums.", rungs};
}

RungTable<Job> rungs_on(const DeviceInfo& device, RungTable<Job> table, const Options& options) {
  if (has_core(device)) return table;
  table.rungs = {table.rungs.front()};
  try {
    static_cast<void>(options.choose(table.ideas()));
  } catch (const Error& error) {
    throw Error(error.code(),
                "--variant: " + device.name + " (" + device.architecture +
                    ") has no matrix cores that this build can use, so its only rung is naive");
  }
  return table;
}

}  // namespace hipladder::matrix_cores
