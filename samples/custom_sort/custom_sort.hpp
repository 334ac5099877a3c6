// The sample as a library, for its own `main` and for the tools that run it.
#pragma once

#include <vector>

#include "common/command_line.hpp"
#include "common/options.hpp"
#include "common/report.hpp"
#include "common/sorting/sort_options.hpp"
#include "samples/custom_sort/rungs.hpp"

namespace hipladder::custom_sort {

/// The sample's own flags.
struct Settings {
  SortOptions sort;  ///< Only its length, its direction and `print` apply to players.

  Settings() { sort.increasing = false; }

  void add_flags(CommandLine& line);
};

Ladder ladder(const std::vector<Rung>& table = rungs());

/// Generates the players, and runs the chosen rungs on them. Throws Error.
Report run(const Options& options, const Settings& settings, std::vector<Rung> table = rungs());

}  // namespace hipladder::custom_sort
