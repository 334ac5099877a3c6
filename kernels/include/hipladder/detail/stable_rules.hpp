// The rules of argsort and top-k, over Indexed keys: among keys that tie, the lower index is first.
// Beside what every rule has:
//
//   longest_row          the most keys that its indices can tell apart
//   may_beat(item, bar)  a quick test of a stored item, false only if its key is after the bar's
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/detail/rules.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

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

  template <typename Item>
  [[nodiscard]] __device__ __forceinline__ bool may_beat(const Item& item, const Item& bar) {
    return !ByComparator<UserKey, Compare>::before(bar, item);
  }
};

/// A short key is *widened* into the top of 32 bits, where arithmetic on it needs no masks.
template <typename Bits>
using Widened = decltype(Bits{} + 0U);

template <typename Bits>
inline constexpr unsigned spare_bits = 8 * (sizeof(Widened<Bits>) - sizeof(Bits));

template <typename Bits>
constexpr Widened<Bits> widen(Bits bits) {
  return Widened<Bits>{bits} << spare_bits<Bits>;
}

/// Numbers. A key and its index become one wide word that sorts as the pair should: the key's code
/// above the index. Among codes that tie the index must count first, so there the word holds the
/// index above the code's place in its run, and the key still comes back bit for bit.
template <typename Bits>
struct CodesWithTies : TyingCodec<Bits> {
  using Key = Bits;
  static constexpr bool has_padding = true;

  using TyingCodec<Bits>::codec, TyingCodec<Bits>::nans, TyingCodec<Bits>::zeros;

  [[nodiscard]] constexpr CodesWithTies<Widened<Bits>> widened() const {
    return {{{widen(codec.negative_mask), widen(codec.mask), widen(codec.offset)},
             {widen(nans.first), widen(nans.count), 0},
             {widen(zeros.first), widen(zeros.count), 0}}};
  }

  [[nodiscard]] constexpr bool is_tied(Bits code) const {
    return nans.holds(code) || zeros.holds(code);
  }

  /// The run of a tied code.
  [[nodiscard]] constexpr TiedCodes<Bits> run_of(Bits code) const {
    return nans.holds(code) ? nans : zeros;
  }

  /// The highest code that ties with this one.
  [[nodiscard]] constexpr Bits last_tie(Bits code) const {
    const TiedCodes<Bits> run = run_of(code);
    return run.holds(code) ? static_cast<Bits>(run.first + run.count - 1) : code;
  }

  [[nodiscard]] constexpr bool is_not_after(Bits key, Bits code) const {
    return codec.encode(key) <= last_tie(code);
  }
};

/// Up to 32 bits of key in a word of 62 bits, or for short rows, up to 16 in one of 32.
template <typename Bits, typename Wide = std::uint64_t>
struct ByCodeThenIndex : CodesWithTies<Bits> {
  using Word = Item<Wide, NoValue>;
  static constexpr bool is_narrow = sizeof(Wide) == 4;
  static constexpr unsigned index_bits = is_narrow ? 16 : 30;
  static constexpr std::size_t longest_row = std::size_t{1} << (index_bits - 1);

  static constexpr Wide padding() {
    return static_cast<Wide>(is_narrow ? UINT32_MAX : std::uint64_t{1} << (32 + index_bits));
  }

  [[nodiscard]] __device__ __forceinline__ Word enter(Indexed<Bits> item) const {
    const Bits code = this->codec.encode(item.key);
    if (!this->is_tied(code)) return {Wide{code} << index_bits | item.value};

    const TiedCodes<Bits> run = this->run_of(code);
    return {(Wide{run.first} << index_bits) + (Wide{item.value} << run.bits) + (code - run.first)};
  }

  [[nodiscard]] __device__ __forceinline__ Indexed<Bits> leave(Word word) const {
    const auto code = static_cast<Bits>(word.key >> index_bits);
    if (!this->is_tied(code)) {
      return {this->codec.decode(code),
              static_cast<std::uint32_t>(word.key) & low_mask(index_bits)};
    }
    const TiedCodes<Bits> run = this->run_of(code);
    const Wide within = word.key - (Wide{run.first} << index_bits);
    return {this->codec.decode(static_cast<Bits>(run.first + (within & low_mask(run.bits)))),
            static_cast<std::uint32_t>(within >> run.bits)};
  }

  [[nodiscard]] __device__ __forceinline__ bool before(Word a, Word b) const {
    return is_narrow ? a.key < b.key : small_less(a.key, b.key);
  }

  [[nodiscard]] __device__ __forceinline__ bool may_beat(Indexed<Bits> item, Word bar) const {
    return this->is_not_after(item.key, static_cast<Bits>(bar.key >> index_bits));
  }
};

/// 64 bits of key, in a high word and a low one.
template <>
struct ByCodeThenIndex<std::uint64_t> : CodesWithTies<std::uint64_t> {
  using Word = Item<Words<Key, 2>, NoValue>;
  static constexpr std::size_t longest_row = std::size_t{1} << 32;

  static constexpr Words<Key, 2> padding() { return {{UINT64_MAX, UINT64_MAX}}; }

  [[nodiscard]] __device__ __forceinline__ Word enter(Indexed<Key> item) const {
    const Key code = codec.encode(item.key);
    const Key index = item.value;
    // The NaNs have more codes than a row has indices, so there the high word can hold the index.
    if (nans.holds(code)) return {{{nans.first + index, code}}};
    if (zeros.holds(code)) return {{{zeros.first, 2 * index + (code - zeros.first)}}};
    return {{{code, index}}};
  }

  [[nodiscard]] __device__ __forceinline__ Indexed<Key> leave(Word word) const {
    const Key high = word.key.words[0];
    const Key low = word.key.words[1];
    if (nans.holds(high)) return {codec.decode(low), static_cast<std::uint32_t>(high - nans.first)};
    if (zeros.holds(high))
      return {codec.decode(high + low % 2), static_cast<std::uint32_t>(low / 2)};
    return {codec.decode(high), static_cast<std::uint32_t>(low)};
  }

  [[nodiscard]] __device__ __forceinline__ bool before(Word a, Word b) const {
    return is_less(a.key, b.key);
  }

  [[nodiscard]] __device__ __forceinline__ bool may_beat(Indexed<Key> item, Word bar) const {
    return is_not_after(item.key, bar.key.words[0]);
  }
};

template <typename Bits, typename Wide, typename Stored>
struct TileItemOf<ByCodeThenIndex<Bits, Wide>, Stored> {
  using type = typename ByCodeThenIndex<Bits, Wide>::Word;
};

}  // namespace hipladder::detail
