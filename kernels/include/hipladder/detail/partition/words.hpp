// A partition scatters in another order on each run. So it needs a rule under which only identical
// items tie, and all such rules turn an item into one unsigned number, its word.
#pragma once

#include <hipladder/detail/stable_rules.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipladder::detail {

/// Numbers with values. The word has the key's code at the top, and the value at the bottom.
template <typename Bits, typename Value>
struct ByCodeThenValue {
  using Key = Bits;
  static constexpr bool has_padding = true;
  static constexpr std::size_t count = divide_rounding_up(sizeof(Bits) + sizeof(Value), 8);
  using Word = Item<Words<std::uint64_t, count>, NoValue>;

  /// Clang returns a struct of 5 to 7 bytes through scratch memory.
  struct alignas(16) Stored : Item<Bits, Value> {};

  KeyCodec<Bits> codec;

  static constexpr Words<std::uint64_t, count> padding() {
    Words<std::uint64_t, count> all{};
    for (std::uint64_t& word : all.words) word = UINT64_MAX;
    return all;
  }

  [[nodiscard]] __device__ __forceinline__ Word enter(const Item<Bits, Value>& item) const {
    Word word{{{std::uint64_t{codec.encode(item.key)} << code_shift}}};
    HIPLADDER_UNROLL
    for (unsigned bit = 0; bit < 8 * sizeof(Value); bit += 8 * sizeof(Piece)) {
      const std::uint64_t piece = item.value.words[bit / (8 * sizeof(Piece))];
      word.key.words[count - 1 - bit / 64] |= piece << bit % 64;
    }
    return word;
  }

  [[nodiscard]] __device__ __forceinline__ Stored leave(Word word) const {
    Stored item{};
    item.key = codec.decode(static_cast<Bits>(word.key.words[0] >> code_shift));
    HIPLADDER_UNROLL
    for (unsigned bit = 0; bit < 8 * sizeof(Value); bit += 8 * sizeof(Piece)) {
      item.value.words[bit / (8 * sizeof(Piece))] =
          static_cast<Piece>(word.key.words[count - 1 - bit / 64] >> bit % 64);
    }
    return item;
  }

  [[nodiscard]] __device__ __forceinline__ bool before(Word a, Word b) const {
    bool is_less = false;
    HIPLADDER_UNROLL
    for (std::size_t i = count; i-- > 0;) {
      if (a.key.words[i] != b.key.words[i]) is_less = a.key.words[i] < b.key.words[i];
    }
    return is_less;
  }

 private:
  using Piece = std::remove_extent_t<decltype(Value::words)>;
  static constexpr unsigned code_shift = 64 - 8 * sizeof(Bits);
};

template <typename Bits, typename Value, typename Stored>
struct TileItemOf<ByCodeThenValue<Bits, Value>, Stored> {
  using type = typename ByCodeThenValue<Bits, Value>::Word;
};

/// The word just before one that is not zero.
template <typename Unsigned>
__device__ __forceinline__ void decrement(Unsigned& word) {
  --word;
}

template <std::size_t Count>
__device__ __forceinline__ void decrement(Words<std::uint64_t, Count>& word) {
  bool borrows = true;
  HIPLADDER_UNROLL
  for (std::size_t i = Count; i-- > 0;) {
    if (borrows) borrows = word.words[i]-- == 0;
  }
}

/// An integer that never falls as the word rises, with few gaps: it says roughly where in its
/// bucket a word belongs. The word is from a row of `length` keys.
template <typename Bits>
__device__ __forceinline__ auto lead_of(const ByCode<Bits>& /*rule*/, Bits word,
                                        unsigned /*length*/) {
  return word + 0U;
}

template <typename Rule, std::size_t Count>
__device__ __forceinline__ std::uint64_t lead_of(const Rule& /*rule*/,
                                                 Words<std::uint64_t, Count> word,
                                                 unsigned /*length*/) {
  return word.words[0];
}

template <typename Bits>
__device__ __forceinline__ std::uint64_t lead_of(const ByCodeThenIndex<Bits>& /*rule*/,
                                                 std::uint64_t word, unsigned length) {
  constexpr unsigned index_bits = ByCodeThenIndex<Bits>::index_bits;
  const unsigned index = static_cast<unsigned>(word) & low_mask(index_bits);
  return std::uint64_t{static_cast<unsigned>(word >> index_bits)} * length +
         (index < length ? index : length);
}

}  // namespace hipladder::detail
