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
    return is_less(a.key, b.key);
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

/// What turns the words of one part into leads.
struct Origin {
  static constexpr std::uint64_t none = UINT64_MAX;

  std::uint64_t indices;      ///< Any index is below this.
  std::uint64_t code = none;  ///< A 64-bit code is measured from here, to leave room for its index.
};

/// For a part whose words lie mostly from `first` to `last`.
template <typename Word>
__device__ __forceinline__ Origin origin_of([[maybe_unused]] Word first, [[maybe_unused]] Word last,
                                            std::uint64_t indices) {
  if constexpr (!std::is_integral_v<Word>) {
    const std::uint64_t low = first.words[0];
    if (last.words[0] - low < 1U << 31) return {indices, low - at_most(low, 1U << 30)};
  }
  return {indices};
}

/// An integer that never falls as the word rises, with few gaps: it says roughly where in its
/// bucket a word belongs.
template <typename Bits>
__device__ __forceinline__ auto lead_of(const ByCode<Bits>& /*rule*/, Bits word,
                                        Origin /*origin*/) {
  return word + 0U;
}

template <typename Rule, std::size_t Count>
__device__ __forceinline__ std::uint64_t lead_of(const Rule& /*rule*/,
                                                 Words<std::uint64_t, Count> word,
                                                 Origin /*origin*/) {
  return word.words[0];
}

/// A zero's word has its sign below its index.
__device__ __forceinline__ std::uint64_t lead_of(unsigned code, unsigned index, bool is_zero,
                                                 Origin origin) {
  const auto indices = static_cast<unsigned>(origin.indices);
  index >>= is_zero ? 1 : 0;
  return std::uint64_t{code} * indices + (index < indices ? index : indices);
}

template <typename Bits>
__device__ __forceinline__ std::uint64_t lead_of(const ByCodeThenIndex<Bits>& rule,
                                                 std::uint64_t word, Origin origin) {
  constexpr unsigned index_bits = ByCodeThenIndex<Bits>::index_bits;
  const auto code = static_cast<unsigned>(word >> index_bits);
  return lead_of(code, static_cast<unsigned>(word) & low_mask(index_bits),
                 rule.zeros.holds(static_cast<Bits>(code)), origin);
}

__device__ __forceinline__ std::uint64_t lead_of(const ByCodeThenIndex<std::uint64_t>& rule,
                                                 Words<std::uint64_t, 2> word, Origin origin) {
  const std::uint64_t code = word.words[0];
  if (origin.code == Origin::none) return code;
  if ((code - origin.code) >> 32 != 0) return code < origin.code ? 0 : origin.indices << 32;
  return lead_of(static_cast<unsigned>(code - origin.code),
                 static_cast<unsigned>(at_most(word.words[1], UINT32_MAX)), rule.zeros.holds(code),
                 origin);
}

/// Calls `visit(shift, piece...)` for the words' pieces of 64 bits, from the lowest up.
template <typename Visit, typename Word, typename... Others>
__device__ __forceinline__ void for_each_piece(Visit visit, Word word, Others... others) {
  if constexpr (std::is_integral_v<Word>) {
    visit(0U, std::uint64_t{word}, std::uint64_t{others}...);
  } else {
    constexpr unsigned count = sizeof(Word) / 8;
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < count; ++i)
      visit(64 * i, word.words[count - 1 - i], others.words[count - 1 - i]...);
  }
}

}  // namespace hipladder::detail
