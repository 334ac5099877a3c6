// A rule orders items in registers. The engine is generic over it:
//
//   Key            a key as memory holds it
//   enter(item)    turns an item of memory into one of the tile, and `leave` turns it back
//   before(a, b)   whether tile item `a` sorts strictly before `b`
//   has_padding    whether absent items can hold `padding()`, which sorts last; if not, every
//                  comparator is checked against the bounds
#pragma once

#include <hipladder/detail/items.hpp>
#include <hipladder/order.hpp>

#include <limits>
#include <type_traits>

namespace hipladder::detail {

/// Numbers in either direction, sorted as unsigned codes. The codec is data, so all number types
/// of one width share their kernels.
template <typename Bits>
struct ByCode {
  using Key = Bits;
  static constexpr bool has_padding = true;

  KeyCodec<Bits> codec;

  static constexpr Bits padding() { return std::numeric_limits<Bits>::max(); }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item enter(Item item) const {
    item.key = codec.encode(item.key);
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item leave(Item item) const {
    item.key = codec.decode(item.key);
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ bool before(const Item& a, const Item& b) const {
    return a.key < b.key;
  }
};

/// Any key under the caller's comparator, which is only ever shown the caller's own keys.
template <typename UserKey, typename Compare>
struct ByComparator {
  using Key = WordsOf<UserKey>;
  static constexpr bool has_padding = false;

  Compare compare;
  char unused = 0;  ///< Clang passes a kernel argument of one lone bool through scratch memory.

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item enter(Item item) const {
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item leave(Item item) const {
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ HIPLADDER_INLINE_CALLS bool before(const Item& a,
                                                                              const Item& b) {
    UserKey first = __builtin_bit_cast(UserKey, a.key);
    UserKey second = __builtin_bit_cast(UserKey, b.key);
    return static_cast<bool>(compare(first, second));
  }
};

/// The item of the tile, for an item of memory.
template <typename Rule, typename Stored>
struct TileItemOf {
  using type = Stored;
};

template <typename Rule, typename Stored>
using TileItem = typename TileItemOf<Rule, Stored>::type;

/// Whether `enter` and `leave` change anything. Unsigned keys in ascending order skip them.
template <typename Rule>
constexpr bool recodes(const Rule& /*rule*/) {
  return true;
}

template <typename Bits>
constexpr bool recodes(const ByCode<Bits>& rule) {
  return !rule.codec.is_identity();
}

/// What the slot of an absent item holds.
template <typename Rule, typename Item>
__device__ __forceinline__ Item absent_item() {
  Item item{};
  if constexpr (Rule::has_padding) item.key = Rule::padding();
  return item;
}

/// Leaves the item that sorts first in `a`. Ties stay put, so padding never trades places with a
/// real item that has the same key.
template <typename Rule, typename Item>
__device__ __forceinline__ void order_pair(Rule& rule, Item& a, Item& b) {
  swap_if(rule.before(b, a), a, b);
}

/// The fast case: one min and one max, which GPUs have for up to 32 bits.
template <typename Bits, typename = std::enable_if_t<sizeof(Bits) <= 4>>
__device__ __forceinline__ void order_pair(ByCode<Bits>& /*rule*/, Item<Bits, NoValue>& a,
                                           Item<Bits, NoValue>& b) {
  const Bits smaller = a.key < b.key ? a.key : b.key;
  b.key = a.key < b.key ? b.key : a.key;
  a.key = smaller;
}

}  // namespace hipladder::detail
