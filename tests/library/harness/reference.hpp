// What a call must leave in memory, by the standard library's stable sort.
#pragma once

#include "tests/library/harness/trial.hpp"

namespace hipladder::test {

struct Arrays {
  Bytes keys;
  Bytes companions;
  Bytes top_keys;

  bool operator==(const Arrays& other) const {
    return keys == other.keys && companions == other.companions && top_keys == other.top_keys;
  }
};

/// Throws at the first thing in `after` that the trial's call must not make of `before`.
void compare_with_reference(const Trial& trial, const Arrays& before, const Arrays& after);

}  // namespace hipladder::test
