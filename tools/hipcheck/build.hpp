// Compiles the user's files against the checker.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/hipcheck/options.hpp"

namespace hipladder::hipcheck {

struct BuildFailure {
  std::string diagnostics;
  std::vector<std::string> unsupported;  ///< The HIP features to blame, if any.
};

/// Returns the program for each wave size, built in `folder`. It is one program, unless the source
/// needs that size as a constant. Throws BuildFailure or Error.
std::map<int, std::filesystem::path> build_programs(const Options& options,
                                                    const std::filesystem::path& folder);

}  // namespace hipladder::hipcheck
