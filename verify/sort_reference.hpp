#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace hipladder::verify {

/// Beyond this many keys, the network's n log^2 n comparisons take too long on a CPU.
inline constexpr std::size_t max_network_length = std::size_t{1} << 22;

/// Sorts with the alternating bitonic network.
template <typename Key>
std::vector<Key> bitonic_network(std::vector<Key> keys, bool increasing);

/// The same result, by std::sort.
template <typename Key>
std::vector<Key> std_sorted(std::vector<Key> keys, bool increasing);

/// Nothing if `found` holds the keys of `expected` bit for bit, with tied keys in any arrangement.
/// Otherwise one line: the first wrong index, the key found and the key expected.
template <typename Key>
std::optional<std::string> check_sort(const std::vector<Key>& found,
                                      const std::vector<Key>& expected, bool increasing);

// The network's parts, to follow a kernel in step.

/// Adds keys that sort last, up to a power of two.
template <typename Key>
void pad(std::vector<Key>& keys, bool increasing);

/// Stages count from 0, and stage s has passes 0 to s.
template <typename Key>
void run_pass(std::vector<Key>& keys, unsigned stage, unsigned pass, bool increasing);

/// Describes the first comparator of a pass on whose wires the two arrays do not tie.
template <typename Key>
std::optional<std::string> check_pass(const std::vector<Key>& found,
                                      const std::vector<Key>& expected, unsigned stage,
                                      unsigned pass);

}  // namespace hipladder::verify
