#pragma once

#include "tests/library/harness/trial.hpp"

namespace hipladder::test {

/// Captures the trial's call in a graph, and checks two replays. Without graphs, it skips the test.
void expect_right_on_replay(const Trial& trial);

}  // namespace hipladder::test
