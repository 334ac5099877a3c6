#pragma once

#include "image.hpp"

namespace hipladder::checker {

/// Sees to it that leaks and waiting findings are reported when the program ends or dies, and that
/// any finding makes it exit with 1. Every instrumented source file calls this before `main`.
void start_checking();

void note_return_from_main(Address site);

/// Lets the calling thread report a crash even when it has run out of stack.
void reserve_signal_stack();

}  // namespace hipladder::checker
