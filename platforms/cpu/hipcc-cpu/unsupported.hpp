// Names what a program needs of HIP or CUDA that the CPU runtime lacks.
#pragma once

#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {

/// The first header of an installed ROCm or CUDA that cannot work here, if there is one.
Words foreign_headers_in(const Words& paths);

/// The names in the compiler's errors that look like HIP's or CUDA's.
Words missing_hip_names(const std::string& errors);

}  // namespace hipladder::hipcc
