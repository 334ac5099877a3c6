#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

// A key's rank is a signed integer of its width. Ranks increase in the order of verify/order.hpp
// and break its ties, so a NaN of the padding cannot take the place of a real one.

namespace hipladder::verify {

template <typename Key>
using Bits = std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>;

template <typename Key>
using Rank = std::make_signed_t<Bits<Key>>;

template <typename To, typename From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

/// Unlike ==, this tells the zeros apart, and finds a NaN equal to itself.
template <typename Key>
bool has_same_bits(Key a, Key b) {
  return bit_cast<Bits<Key>>(a) == bit_cast<Bits<Key>>(b);
}

template <typename Key>
constexpr Bits<Key> sign_bit = Bits<Key>{1} << (8 * sizeof(Key) - 1);

/// How many NaNs have a given sign: one for each fraction but infinity's, which is zero.
template <typename Float>
constexpr Bits<Float> nans_per_sign = (Bits<Float>{1} << (std::numeric_limits<Float>::digits - 1)) -
                                      1;

/// Turns a float's sign and magnitude into two's complement order, and back again.
template <typename Float>
Bits<Float> mirror_negatives(Bits<Float> bits) {
  return (bits & sign_bit<Float>) != 0 ? bits ^ (sign_bit<Float> - 1) : bits;
}

template <typename Key>
Rank<Key> rank_of(Key key, bool increasing) {
  auto bits = bit_cast<Bits<Key>>(key);
  if constexpr (std::is_floating_point_v<Key>) {
    // Negative NaNs lie below -inf; the subtraction wraps them round to the top.
    bits = mirror_negatives<Key>(bits) - nans_per_sign<Key>;
  } else if constexpr (std::is_unsigned_v<Key>) {
    bits ^= sign_bit<Key>;
  }
  return bit_cast<Rank<Key>>(increasing ? bits : ~bits);
}

template <typename Key>
Key key_of(Rank<Key> rank, bool increasing) {
  auto bits = bit_cast<Bits<Key>>(increasing ? rank : ~rank);
  if constexpr (std::is_floating_point_v<Key>) {
    bits = mirror_negatives<Key>(bits + nans_per_sign<Key>);
  } else if constexpr (std::is_unsigned_v<Key>) {
    bits ^= sign_bit<Key>;
  }
  return bit_cast<Key>(bits);
}

/// The rank of padding. A real key that has it too has the same bits, so neither can be lost.
template <typename Key>
constexpr Rank<Key> last_rank = std::numeric_limits<Rank<Key>>::max();

}  // namespace hipladder::verify
