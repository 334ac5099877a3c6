// The zero-one principle: a comparator network sorts every input if it sorts every input of zeros
// and ones. There are 2^wires of those, few enough to try them all.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace hipladder::verify {

inline constexpr unsigned max_proof_wires = 32;

/// Leaves the lesser key on wire `low` and the greater on wire `high`.
struct Comparator {
  unsigned low;
  unsigned high;
};

/// An input that the network leaves unsorted. Bit i is the key on wire i.
struct Counterexample {
  std::uint32_t input;
  std::uint32_t output;
};

/// Runs every zero-one input through `comparators`, on all cores. Returns the lowest input that
/// does not come out ascending, or nothing, which proves that the network sorts.
/// Throws std::invalid_argument for too many wires, or for a comparator that does not join two.
std::optional<Counterexample> find_counterexample(unsigned wires,
                                                  const std::vector<Comparator>& comparators);

}  // namespace hipladder::verify
