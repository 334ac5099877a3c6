#pragma once

#include <string>

#include "tools/sorting_network/listing.hpp"

namespace hipladder::network {

struct Proof {
  bool holds;
  std::string text;  ///< What was tried, or the counterexample; then PASSED! or FAILED.
};

/// Hands the comparators to the zero-one prover, which takes up to verify::max_proof_wires.
Proof prove(const Listing& listing);

}  // namespace hipladder::network
