// The sample as a library, for its own `main` and for the tools that run it.
#pragma once

#include "common/options.hpp"
#include "common/report.hpp"
#include "samples/bitonic_sort/settings.hpp"

namespace hipladder::bitonic {

Ladder ladder();

/// Loads the keys, and runs the chosen rungs on them. Throws Error.
Report run(const Options& options, const Settings& settings);

}  // namespace hipladder::bitonic
