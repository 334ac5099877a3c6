// Tells a part of HIP that the CPU runtime lacks from a mistake in the program.
#pragma once

#include <string>
#include <vector>

namespace hipladder::hipcheck {

/// The first of ROCm's own headers that preprocessing took from the system, if any.
std::vector<std::string> rocm_headers_in(const std::string& preprocessed);

/// The HIP names and headers that a compiler's errors say are missing.
std::vector<std::string> missing_hip_names(const std::string& errors);

}  // namespace hipladder::hipcheck
