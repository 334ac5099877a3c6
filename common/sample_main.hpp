#pragma once

#include <functional>
#include <vector>

#include "common/command_line.hpp"
#include "common/options.hpp"
#include "common/report.hpp"

namespace hipladder {

struct SampleProgram {
  Ladder ladder;
  std::function<std::vector<DeviceInfo>()> list_devices;
  std::function<void(CommandLine&)> add_flags;  ///< The sample's own.
  std::function<Report(const Options&)> run;
};

/// Parses the flags, and only then touches a device. Prints the report, and returns the exit code.
int sample_main(const SampleProgram& program, int argc, const char* const* argv);

}  // namespace hipladder
