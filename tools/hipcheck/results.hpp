// Merges the runs at the two wave sizes into one verdict, as text or JSON.
#pragma once

#include <string>
#include <vector>

#include "tools/hipcheck/build.hpp"
#include "tools/hipcheck/options.hpp"
#include "tools/hipcheck/subprocess.hpp"

namespace hipladder::hipcheck {

struct Run {
  int wave_size;
  Ending ending;
  std::string report;  ///< What the checker wrote: a JSON object on each line.
};

/// Prints the findings and the profile, and returns whether the program is clean.
bool print_results(const std::vector<Run>& runs, const Options& options);

void print_build_failure(const BuildFailure& failure, const Options& options);

}  // namespace hipladder::hipcheck
