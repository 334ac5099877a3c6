// A rule orders items in registers. The engine is generic over it:
//
//   Key            a key as memory holds it
//   enter(item)    turns an item of memory into one of the tile, and `leave` turns it back
//   before(a, b)   whether tile item `a` sorts strictly before `b`
//   has_padding    whether absent items can hold `padding`, which sorts last; if not, every
//                  comparator is checked against the bounds
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/detail/items.hpp>
#include <hipladder/order.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace hipladder::detail {

/// Numbers in either direction, sorted as unsigned codes. The codec is data, so all number types
/// of one width share their kernels.
template <typename Bits>
struct ByCode {
  using Key = Bits;
  static constexpr bool has_padding = true;
  static constexpr Bits padding = std::numeric_limits<Bits>::max();

  KeyCodec<Bits> codec;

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

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item enter(Item item) const {
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ Item leave(Item item) const {
    return item;
  }

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ bool before(const Item& a, const Item& b) {
    UserKey first = __builtin_bit_cast(UserKey, a.key);
    UserKey second = __builtin_bit_cast(UserKey, b.key);
    return static_cast<bool>(compare(first, second));
  }
};

/// Stable, for items whose value is their index: among keys that tie, the lower index is first.
template <typename UserKey, typename Compare>
struct ByComparatorThenIndex : ByComparator<UserKey, Compare> {
  static constexpr std::size_t longest_row = std::size_t{1} << 32;

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ bool before(Item a, Item b) {
    // One call of the comparator settles it, if the later item is asked to beat the earlier.
    const bool a_is_earlier = a.value < b.value;
    swap_if(a_is_earlier, a, b);
    return ByComparator<UserKey, Compare>::before(a, b) != a_is_earlier;
  }

  /// False only if the key of `item` is strictly after that of `bar`.
  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ bool may_beat(const Item& item, const Item& bar) {
    return !ByComparator<UserKey, Compare>::before(bar, item);
  }
};

/// Stable, for numbers of up to 32 bits. A key and its index become one word that sorts as the
/// pair should: the key's code above the index. Among codes that tie the index must count first,
/// so there the word holds the index above the code's place in its run.
template <typename Bits>
struct ByCodeThenIndex {
  using Key = Bits;
  using Word = Item<std::uint64_t, NoValue>;
  static constexpr unsigned index_bits = 30;
  static constexpr std::size_t longest_row = std::size_t{1} << (index_bits - 1);
  static constexpr bool has_padding = true;
  static constexpr std::uint64_t padding = std::uint64_t{1} << (32 + index_bits);

  KeyCodec<Bits> codec;
  TiedCodes<Bits> nans;
  TiedCodes<Bits> zeros;

  [[nodiscard]] __device__ __forceinline__ Word enter(Indexed<Bits> item) const {
    const Bits code = codec.encode(item.key);
    if (!is_tied(code)) return {std::uint64_t{code} << index_bits | item.value};

    const TiedCodes<Bits> run = nans.holds(code) ? nans : zeros;
    return {(std::uint64_t{run.first} << index_bits) + (std::uint64_t{item.value} << run.bits) +
            (code - run.first)};
  }

  [[nodiscard]] __device__ __forceinline__ Indexed<Bits> leave(Word word) const {
    const auto code = static_cast<Bits>(word.key >> index_bits);
    if (!is_tied(code))
      return {codec.decode(code), static_cast<std::uint32_t>(word.key) & low_mask(index_bits)};

    const TiedCodes<Bits> run = nans.holds(code) ? nans : zeros;
    const std::uint64_t within = word.key - (std::uint64_t{run.first} << index_bits);
    return {codec.decode(static_cast<Bits>(run.first + (within & low_mask(run.bits)))),
            static_cast<std::uint32_t>(within >> run.bits)};
  }

  [[nodiscard]] __device__ __forceinline__ bool before(Word a, Word b) const {
    return small_less(a.key, b.key);
  }

  /// False only if the key of `item` is strictly after that of `bar`. It saves packing the item.
  [[nodiscard]] __device__ __forceinline__ bool may_beat(Indexed<Bits> item, Word bar) const {
    const auto code = static_cast<Bits>(bar.key >> index_bits);
    const TiedCodes<Bits> run = nans.holds(code) ? nans : zeros;
    return codec.encode(item.key) <=
           (run.holds(code) ? static_cast<Bits>(run.first + run.count - 1) : code);
  }

 private:
  [[nodiscard]] constexpr bool is_tied(Bits code) const {
    return nans.holds(code) || zeros.holds(code);
  }
};

/// The item of the tile, for an item of memory.
template <typename Rule, typename Stored>
struct TileItemOf {
  using type = Stored;
};

template <typename Bits, typename Stored>
struct TileItemOf<ByCodeThenIndex<Bits>, Stored> {
  using type = typename ByCodeThenIndex<Bits>::Word;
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
  if constexpr (Rule::has_padding) item.key = Rule::padding;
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
