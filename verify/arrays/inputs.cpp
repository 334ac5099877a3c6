#include "verify/arrays/inputs.hpp"

#include <algorithm>
#include <random>

#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

/// Each piece has a generator of its own, so the result does not depend on the number of cores.
template <typename Array, typename FromBits>
Array generate(std::size_t length, std::uint64_t seed, unsigned array, FromBits from_bits) {
  constexpr std::size_t piece_length = 1 << 20;
  Array values(length, {});
  for_each_piece(length, piece_length, [&](std::size_t begin, std::size_t end) {
    std::seed_seq seeds{seed, seed >> 32, std::uint64_t{array}, std::uint64_t{begin}};
    std::mt19937 random(seeds);
    for (std::size_t i = begin; i < end; ++i) values[i] = from_bits(random());
  });
  return values;
}

}  // namespace

std::vector<unsigned> random_words(std::size_t length, std::uint64_t seed, unsigned array) {
  return generate<std::vector<unsigned>>(length, seed, array, [](unsigned bits) { return bits; });
}

std::vector<float> random_floats(std::size_t length, std::uint64_t seed, unsigned array,
                                 float least) {
  return generate<std::vector<float>>(length, seed, array, [least](unsigned bits) {
    return least + (1 - least) * static_cast<float>(bits >> 8) * 0x1p-24F;
  });
}

std::string random_bytes(std::size_t length, std::uint64_t seed, unsigned distinct) {
  return generate<std::string>(length, seed, 0, [distinct](unsigned bits) {
    return static_cast<char>('a' + bits % distinct);
  });
}

}  // namespace hipladder::verify
