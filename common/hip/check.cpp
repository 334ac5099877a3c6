#include "common/hip/check.hpp"

#include <fmt/format.h>

#include "platforms/describe.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

std::string advice_for(hipError_t status) {
  switch (status) {
    case hipErrorOutOfMemory:
      return "Try a smaller input, or a device with more free memory.";
    case hipErrorInvalidDeviceFunction:
    case hipErrorNoBinaryForGpu: {
      int device = 0;
      hipDeviceProp_t properties{};
      static_cast<void>(hipGetDevice(&device));
      static_cast<void>(hipGetDeviceProperties(&properties, device));
      return platform::rebuild_advice(platform::architecture_of(properties));
    }
    case hipErrorLaunchOutOfResources:
      return "There was too little memory, or too few registers, for the block's threads. Raise "
             "any limit on memory, such as ulimit -v, or launch smaller blocks.";
    case hipErrorInvalidConfiguration:
      return "Check the launch's grid and block against the device's limits.";
    default:
      return "The cause may be an earlier kernel, such as one that ran out of bounds.";
  }
}

}  // namespace

void check(hipError_t status, std::string_view call) {
  if (status == hipSuccess) return;
  const std::string cause = fmt::format("{} failed: {} ({}).", call.substr(0, call.find('(')),
                                        hipGetErrorString(status), hipGetErrorName(status));
  // HIP keeps an error until it is read, and would lay this one at the door of the next launch.
  static_cast<void>(hipGetLastError());
  throw Error(ExitCode::runtime_failure, cause + " " + advice_for(status));
}

}  // namespace hipladder
