#include "tests/library/harness/key_type.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <random>

namespace hipladder::test {
namespace {

using Kind = KeyType::Kind;
using verify::Distribution;

static_assert(std::numeric_limits<long double>::digits >= 64, "every key must convert exactly");

constexpr std::uint64_t bit(unsigned position) { return std::uint64_t{1} << position; }

/// The part of a key that decides its order.
std::size_t number_bytes(const KeyType& type) {
  return type.kind == Kind::record ? 2 : type.element.size;
}

unsigned sign_position(const KeyType& type) { return 8 * number_bytes(type) - 1; }

std::uint64_t infinity_bits(const KeyType& type) {
  return bit(sign_position(type)) - bit(type.fraction_bits);
}

int exponent_bias(const KeyType& type) {
  return static_cast<int>(infinity_bits(type) >> type.fraction_bits) / 2;
}

long double magnitude_of(const KeyType& type, std::uint64_t bits) {
  if (bits >= infinity_bits(type)) return bits == infinity_bits(type) ? INFINITY : NAN;
  const auto exponent = static_cast<int>(bits >> type.fraction_bits);
  const std::uint64_t fraction = bits % bit(type.fraction_bits);
  const int scale = -exponent_bias(type) - static_cast<int>(type.fraction_bits);
  if (exponent == 0) return std::ldexp(static_cast<double>(fraction), scale + 1);
  return std::ldexp(static_cast<double>(bit(type.fraction_bits) + fraction), scale + exponent);
}

/// Around zero, the infinities and the change of sign: all the places where a key code has a seam.
std::uint64_t extreme_bits(const KeyType& type, std::uint64_t random) {
  const std::uint64_t sign = bit(sign_position(type));
  const std::uint64_t infinity = infinity_bits(type);
  const std::uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, infinity + 1, sign - 1};
  return magnitudes[random / 2 % std::size(magnitudes)] ^ (random % 2 * sign);
}

}  // namespace

long double KeyType::value_of(const unsigned char* key) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, key, number_bytes(*this));
  const std::uint64_t sign = bits & bit(sign_position(*this));
  if (kind == Kind::floating) return (sign != 0 ? -1 : 1) * magnitude_of(*this, bits - sign);
  if (kind == Kind::signed_integer) return static_cast<long double>(bits - sign) - sign;
  return bits;
}

Bytes KeyType::generate(Distribution distribution, std::size_t count, std::uint64_t seed) const {
  const bool is_extreme = distribution == Distribution::extremes;
  const auto numbers = verify::generate_keys<std::uint64_t>(
      is_extreme ? Distribution::bits : distribution, count, seed);

  Bytes keys(count * element.size);
  if (kind == Kind::record) {
    keys = random_bytes(keys.size(), seed);
    for (unsigned char& byte : keys) byte = record_seal | (byte & 0xf);
  }
  // Read as floats, rising bit patterns are rising values too.
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = is_extreme ? extreme_bits(*this, numbers[i]) : numbers[i];
    std::memcpy(&keys[i * element.size], &bits, number_bytes(*this));
  }
  return keys;
}

Bytes random_bytes(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(~seed);
  Bytes bytes(count + sizeof(std::uint64_t));
  for (std::size_t i = 0; i < count; i += sizeof(std::uint64_t)) {
    const std::uint64_t word = random();
    std::memcpy(&bytes[i], &word, sizeof(word));
  }
  bytes.resize(count);
  return bytes;
}

}  // namespace hipladder::test
