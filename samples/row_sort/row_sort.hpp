// The sample as a library, for its own `main` and for the tools that run it.
#pragma once

#include "common/options.hpp"
#include "common/report.hpp"
#include "common/sorting/row_options.hpp"

namespace hipladder::row_sort {

using Settings = RowOptions;

Ladder ladder();

/// Loads the rows, and runs the chosen rungs on them. Throws Error.
Report run(const Options& options, const Settings& settings);

}  // namespace hipladder::row_sort
