// The order of keys. Among floats, every NaN is greater than +inf, and -0.0 equals +0.0.
#pragma once

#include <hipladder/platform.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace hipladder {
namespace detail {

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

template <typename Key>
constexpr unsigned fraction_bits_of() {
  if (is_bfloat16<Key>) return 7;
  if (std::is_same_v<Key, __half>) return 10;
  if (std::is_same_v<Key, float>) return 23;
  return std::is_same_v<Key, double> ? 52 : 0;
}

/// How the bits of a number spell its value. Other types have `is_number` false.
template <typename Key>
struct NumberFormat {
  static constexpr unsigned fraction_bits = fraction_bits_of<Key>();  ///< Zero for an integer.
  static constexpr bool is_number = fraction_bits > 0 ||
                                    (std::is_integral_v<Key> && sizeof(Key) <= 8);
  static constexpr bool is_signed = fraction_bits > 0 || std::is_signed_v<Key>;
};

}  // namespace detail

/// Maps the bits of a number, one to one, to an unsigned code that sorts ascending in its place.
///
/// Codes refine the order: keys that tie (two NaNs, the two zeros) get neighbouring codes. So the
/// largest code is safe padding, since whatever ties with it has the same bits.
template <typename Bits>
struct KeyCodec {
  Bits negative_mask;  ///< Inverted in a negative key, where more magnitude means less.
  Bits mask;           ///< Inverted in every key.
  Bits offset;         ///< Rotates the negative NaNs from before -inf to the far end.

  [[nodiscard]] constexpr bool is_identity() const { return (negative_mask | mask | offset) == 0; }

  [[nodiscard]] constexpr Bits encode(Bits bits) const {
    return static_cast<Bits>((invert_if_negative(bits) ^ mask) + offset);
  }

  [[nodiscard]] constexpr Bits decode(Bits code) const {
    return invert_if_negative(static_cast<Bits>(static_cast<Bits>(code - offset) ^ mask));
  }

 private:
  [[nodiscard]] constexpr Bits invert_if_negative(Bits bits) const {
    const auto sign_fill = static_cast<Bits>(0 - (bits >> (8 * sizeof(Bits) - 1)));
    return static_cast<Bits>(bits ^ (sign_fill & negative_mask));
  }
};

template <typename Key>
using BitsOf = detail::UnsignedOfSize<sizeof(Key)>;

template <typename Key>
constexpr KeyCodec<BitsOf<Key>> codec_for(bool increasing) {
  using Bits = BitsOf<Key>;
  using Format = detail::NumberFormat<Key>;
  constexpr auto sign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
  constexpr auto nans = static_cast<Bits>((Bits{1} << Format::fraction_bits) - 1);
  constexpr Bits negative_mask = Format::fraction_bits > 0 ? sign - 1 : 0;
  constexpr Bits mask = Format::is_signed ? sign : 0;

  if (increasing) return {negative_mask, mask, static_cast<Bits>(0 - nans)};
  return {negative_mask, static_cast<Bits>(~mask), nans};
}

/// The code of `key` in a sort of the given direction.
template <typename Key>
__host__ __device__ inline BitsOf<Key> code_of(Key key, bool increasing) {
  return codec_for<Key>(increasing).encode(__builtin_bit_cast(BitsOf<Key>, key));
}

/// The key that sorts after all others, with which to pad an array.
template <typename Key>
__host__ __device__ inline Key last_key(bool increasing) {
  constexpr auto last_code = std::numeric_limits<BitsOf<Key>>::max();
  return __builtin_bit_cast(Key, codec_for<Key>(increasing).decode(last_code));
}

/// Whether `a` sorts before `b`. Only keys with the same bits tie.
template <typename Key>
__host__ __device__ inline bool sorts_before(Key a, Key b, bool increasing) {
  return code_of(a, increasing) < code_of(b, increasing);
}

/// A comparator of the network: leaves the key that sorts first on the left.
template <typename Key>
__host__ __device__ inline void compare_exchange(Key& left, Key& right, bool increasing) {
  const Key a = left;
  const Key b = right;
  const bool swaps = sorts_before(b, a, increasing);
  left = swaps ? b : a;
  right = swaps ? a : b;
}

namespace detail {

/// A run of codes whose keys tie: the NaNs, or the zeros. For integers it is empty.
template <typename Bits>
struct TiedCodes {
  Bits first;
  Bits count;
  /// Enough to tell them apart. One byte of padding would take clang to scratch memory.
  std::conditional_t<sizeof(Bits) == 2, Bits, unsigned char> bits;

  [[nodiscard]] constexpr bool holds(Bits code) const {
    return static_cast<Bits>(code - first) < count;
  }
};

template <typename Key>
constexpr TiedCodes<BitsOf<Key>> nan_codes(bool increasing) {
  using Bits = BitsOf<Key>;
  constexpr unsigned fraction_bits = NumberFormat<Key>::fraction_bits;
  constexpr auto count = static_cast<Bits>((Bits{2} << fraction_bits) - 2);
  return {static_cast<Bits>(increasing ? 0 - count : 0), count, fraction_bits + 1};
}

template <typename Key>
constexpr TiedCodes<BitsOf<Key>> zero_codes(bool increasing) {
  using Bits = BitsOf<Key>;
  const auto first = static_cast<Bits>(codec_for<Key>(increasing).encode(0) - (increasing ? 1 : 0));
  return {first, NumberFormat<Key>::fraction_bits > 0 ? Bits{2} : Bits{0}, 1};
}

/// A codec, with the runs of its codes that tie.
template <typename Bits>
struct TyingCodec {
  KeyCodec<Bits> codec;
  TiedCodes<Bits> nans;
  TiedCodes<Bits> zeros;

  /// A code that is the same for keys that tie: the lowest of theirs.
  [[nodiscard]] constexpr Bits tie_free_code(Bits key) const {
    const Bits code = codec.encode(key);
    return nans.holds(code) ? nans.first : zeros.holds(code) ? zeros.first : code;
  }
};

template <typename Key>
constexpr TyingCodec<BitsOf<Key>> tying_codec_for(bool increasing) {
  return {codec_for<Key>(increasing), nan_codes<Key>(increasing), zero_codes<Key>(increasing)};
}

template <typename Key>
__host__ __device__ inline BitsOf<Key> tie_free_code(const Key& key) {
  constexpr auto ascending = tying_codec_for<Key>(true);
  return ascending.tie_free_code(__builtin_bit_cast(BitsOf<Key>, key));
}

}  // namespace detail

/// Less-than, with NaNs last.
struct Ascending {
  template <typename Key>
  __host__ __device__ bool operator()(const Key& a, const Key& b) const {
    if constexpr (detail::NumberFormat<Key>::is_number) {
      return detail::tie_free_code(a) < detail::tie_free_code(b);
    } else {
      return a < b;
    }
  }
};

/// The reverse of Ascending, so NaNs come first.
struct Descending {
  template <typename Key>
  __host__ __device__ bool operator()(const Key& a, const Key& b) const {
    return Ascending{}(b, a);
  }
};

}  // namespace hipladder
