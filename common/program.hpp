#pragma once

#include <functional>
#include <string_view>

#include "common/error.hpp"

namespace hipladder {

/// The `main` of every sample and tool: runs `body`, reports what it throws on standard error, and
/// returns the exit code.
int run_program(std::string_view name, const std::function<ExitCode()>& body);

}  // namespace hipladder
