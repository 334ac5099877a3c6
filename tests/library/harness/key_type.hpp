// Keys as plain bytes, so that one checker, compiled once, serves every type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "verify/distributions.hpp"

namespace hipladder::test {

using Bytes = std::vector<unsigned char>;

struct Element {
  std::size_t size = 0;
  std::size_t alignment = 1;
};

template <typename T>
constexpr Element element_of() {
  return {sizeof(T), alignof(T)};
}

/// A record is a 16-bit rank, then bytes that each hold this seal above four random bits. So
/// records that tie still differ, and neither padding nor a guard can pass for one.
inline constexpr unsigned char record_seal = 0x30;

struct KeyType {
  enum class Kind { unsigned_integer, signed_integer, floating, record };

  std::string name;
  Kind kind;
  Element element;
  unsigned fraction_bits = 0;

  /// The number that the key stands for, exactly. It shares no code with the library's key codes.
  [[nodiscard]] long double value_of(const unsigned char* key) const;

  [[nodiscard]] Bytes generate(verify::Distribution distribution, std::size_t count,
                               std::uint64_t seed) const;
};

Bytes random_bytes(std::size_t count, std::uint64_t seed);

}  // namespace hipladder::test
