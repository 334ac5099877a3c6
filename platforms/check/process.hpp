#pragma once

namespace hipladder::checker {

/// Sees to it that leaks and waiting findings are reported when the program ends or dies, and that
/// any finding makes it exit with 1. Every instrumented source file calls this before `main`.
void start_checking();

}  // namespace hipladder::checker
