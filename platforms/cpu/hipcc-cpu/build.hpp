// Compiles with clang, once for each GPU and once for the host, and links against the CPU runtime.
#pragma once

#include "platforms/cpu/hipcc-cpu/request.hpp"

namespace hipladder::hipcc {

struct BuildFailure {
  std::string diagnostics;
  Words unsupported;  ///< The HIP features to blame, if any.

  /// A line that names them, or nothing.
  [[nodiscard]] std::string blame(std::string_view tool) const;
};

struct Built {
  std::string warnings;
  Words notes;  ///< What one release of ROCm would refuse, each after its place.
  bool has_cuda = false;
};

/// Throws BuildFailure or Error.
Built build(const Request& request);

/// The one for plain C++, and for linking.
Words compiler_of(const Request& request);

}  // namespace hipladder::hipcc
