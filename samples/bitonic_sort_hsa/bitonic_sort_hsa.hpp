// The sample as a library, for its own `main` and for its tests.
#pragma once

#include "common/options.hpp"
#include "common/report.hpp"
#include "samples/bitonic_sort_hsa/settings.hpp"

namespace hipladder::bitonic_hsa {

Ladder ladder();

/// Loads the keys and the kernel, and runs the chosen variants. Throws Error.
Report run(const Options& options, const Settings& settings);

}  // namespace hipladder::bitonic_hsa
