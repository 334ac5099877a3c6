// Compiles with clang, once for each GPU and once for the host, and links against the CPU runtime.
#pragma once

#include "platforms/cpu/hipcc-cpu/request.hpp"
#include "platforms/cpu/hipcc-cpu/steps.hpp"

namespace hipladder::hipcc {

struct Built {
  std::string warnings;
  Words notes;  ///< What one release of ROCm would refuse, each after its place.
  bool has_cuda = false;
  bool has_hip = false;  ///< A file includes one of HIP's headers.
  bool has_hsa = false;
};

/// Throws BuildFailure or Error.
Built build(const Request& request);

}  // namespace hipladder::hipcc
