#pragma once

#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace hipladder {

/// Each test runs in a folder of its own, with a copy of programs/.
class HipccCpu : public testing::Test {
 protected:
  HipccCpu() {
    std::filesystem::copy(PROGRAMS, ".", std::filesystem::copy_options::recursive);
    setenv("PREFIX", HIPLADDER_BIN_FOLDER "/..", 1);
    unsetenv("HIP_VISIBLE_DEVICES");
  }

  /// The standard output of a command that must succeed.
  static std::string output_of(const std::string& command) {
    const Outcome outcome = run_command(command);
    EXPECT_EQ(outcome.exit_code, 0) << command << "\n" << outcome;
    return outcome.out;
  }

  static bool has(const std::string& program) {
    return run_command("command -v " + program).exit_code == 0;
  }

  const ScratchFolder folder;
};

}  // namespace hipladder
