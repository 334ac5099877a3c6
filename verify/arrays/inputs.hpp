// Seeded inputs, the same on every machine. Two arrays of one job differ in `array`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hipladder::verify {

/// Any 32 bits.
std::vector<unsigned> random_words(std::size_t length, std::uint64_t seed, unsigned array = 0);

/// From `least` up to 1.
std::vector<float> random_floats(std::size_t length, std::uint64_t seed, unsigned array = 0,
                                 float least = -1);

/// Drawn evenly from `distinct` byte values: a power of two up to 256.
std::string random_bytes(std::size_t length, std::uint64_t seed, unsigned distinct);

}  // namespace hipladder::verify
