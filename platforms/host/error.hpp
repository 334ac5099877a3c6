#pragma once

#include <stdexcept>
#include <string>

namespace hipladder {

/// How every sample and tool ends.
enum class ExitCode {
  passed = 0,
  wrong_result = 1,
  bad_input = 2,
  runtime_failure = 3,
  no_device = 77,  // what ctest reads as "skipped"
};

/// A failure that ends the program. Its message names the cause, and what to do next.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

[[noreturn]] inline void refuse(const std::string& cause) {
  throw Error(ExitCode::bad_input, cause);
}

}  // namespace hipladder
