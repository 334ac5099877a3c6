#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <ostream>
#include <string>
#include <vector>

#include "common/hip/job_sample.hpp"
#include "tests/support/folder.hpp"

namespace hipladder {

struct Outcome {
  int exit_code;
  std::string out;
  std::string err;
};

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.exit_code << "\n" << outcome.out << outcome.err;
}

/// Runs a shell command as a user would type it, with the built programs on the PATH. Call it in a
/// ScratchFolder.
inline Outcome run_command(const std::string& command, const std::string& input = "") {
  setenv("HIPLADDER_BIN", HIPLADDER_BIN_FOLDER, 1);
  put(".in", input);
  const std::string line = "PATH=$HIPLADDER_BIN:$PATH; (" + command + ") <.in >.out 2>.err";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, bytes_of(".out"), bytes_of(".err")};
}

/// Runs a sample's `main` in this process, which lets a test give it a rung of its own.
template <typename Sample>
Outcome run_sample(const SampleProgram<Sample>& program, std::vector<const char*> arguments) {
  arguments.insert(arguments.begin(), program.table.name.c_str());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int exit_code = sample_main(program, static_cast<int>(arguments.size()), arguments.data());
  return {exit_code, testing::internal::GetCapturedStdout(),
          testing::internal::GetCapturedStderr()};
}

}  // namespace hipladder
