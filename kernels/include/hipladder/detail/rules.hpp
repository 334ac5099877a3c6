// A rule orders two items in registers. The engine is generic over it:
//
//   has_padding   whether `padding()` sorts last, so that absent items need no bounds check
//   recodes()     whether keys must `enter` when first loaded, and `leave` when last stored
//   order(a, b)   leaves the item that sorts first in `a`
#pragma once

#include <hipladder/detail/items.hpp>
#include <hipladder/order.hpp>

#include <limits>

namespace hipladder::detail {

/// Numbers in either direction, sorted as unsigned codes. The codec is data, so all number types
/// of one width share their kernels. Between launches, memory holds the codes.
template <typename Bits>
struct ByCode {
  static constexpr bool has_padding = true;

  KeyCodec<Bits> codec;

  static constexpr Bits padding() { return std::numeric_limits<Bits>::max(); }
  [[nodiscard]] constexpr bool recodes() const { return !codec.is_identity(); }
  [[nodiscard]] constexpr Bits enter(Bits bits) const { return codec.encode(bits); }
  [[nodiscard]] constexpr Bits leave(Bits code) const { return codec.decode(code); }

  /// The fast case: one min and one max.
  __device__ __forceinline__ void order(Item<Bits, NoValue>& a, Item<Bits, NoValue>& b) const {
    const Bits smaller = a.key < b.key ? a.key : b.key;
    b.key = a.key < b.key ? b.key : a.key;
    a.key = smaller;
  }

  /// Ties stay put, so padding never trades places with a real item that has the largest code.
  template <typename Value>
  __device__ __forceinline__ void order(Item<Bits, Value>& a, Item<Bits, Value>& b) const {
    swap_if(b.key < a.key, a, b);
  }
};

/// Any key under the caller's comparator, which is only ever shown the caller's own keys.
template <typename Key, typename Compare>
struct ByComparator {
  static constexpr bool has_padding = false;
  using Stored = WordsOf<Key>;

  Compare compare;

  static constexpr Stored padding() { return {}; }
  [[nodiscard]] constexpr bool recodes() const { return false; }
  [[nodiscard]] constexpr Stored enter(Stored key) const { return key; }
  [[nodiscard]] constexpr Stored leave(Stored key) const { return key; }

  template <typename Value>
  __device__ __forceinline__ void order(Item<Stored, Value>& a, Item<Stored, Value>& b) {
    Key first = __builtin_bit_cast(Key, a.key);
    Key second = __builtin_bit_cast(Key, b.key);
    swap_if(static_cast<bool>(compare(second, first)), a, b);
  }
};

}  // namespace hipladder::detail
