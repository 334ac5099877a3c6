#pragma once

#include <functional>
#include <string_view>

#include "platforms/host/error.hpp"

namespace hipladder {

/// Writes a note or a message to standard error. If nobody can read it, the program goes on.
void say(std::string_view text);

/// Within a `catch`: the exception in flight, with the exit code and the message that it deserves.
Error caught_error();

/// The `main` of every sample and tool: runs `body`, reports what it throws on standard error, and
/// returns the exit code.
int run_program(std::string_view name, const std::function<ExitCode()>& body);

}  // namespace hipladder
