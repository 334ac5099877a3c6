#pragma once

#include <gmock/gmock.h>

#include <string>

#include "tests/support/devices.hpp"
#include "tests/support/program.hpp"

namespace hipladder {

/// Runs a sample's program with each of several sets of flags, on each device.
class SampleRuns : public OnEachDevice {
 protected:
  static void expect_passes(const std::string& program, std::initializer_list<const char*> runs) {
    for (const char* flags : runs) {
      const std::string command =
          program + " --repeat 1 --device " + std::to_string(device()) + " " + flags;
      const Outcome outcome = run_command(command);
      EXPECT_EQ(outcome.exit_code, 0) << command << "\n" << outcome;
      EXPECT_THAT(outcome.out,
                  testing::AllOf(testing::HasSubstr("\ntuned "), testing::EndsWith("PASSED!\n")))
          << command;
    }
  }

 private:
  ScratchFolder folder_;
};

}  // namespace hipladder
