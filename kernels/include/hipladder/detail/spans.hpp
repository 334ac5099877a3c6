// A span says where in memory the items of a tile lie. Within a row, a higher tile index always
// lies higher in memory, so the items past the end of the row are the tile's last.
//
//   is_whole()                   whether the tile has no absent items, and no gaps between rows
//   locate<Whole>(part, slot)    where an item lies; quicker if the tile is known to be whole
//
// `part` and `slot` are the thread's and the slot's part of a tile index.
#pragma once

#include <hipladder/detail/bits.hpp>
#include <hipladder/platform.hpp>

#include <cstddef>

namespace hipladder::detail {

/// Keys [start, start + length) of the arrays.
struct Row {
  std::size_t number;
  std::size_t start;
  std::size_t length;
};

struct Place {
  std::size_t offset;
  std::size_t row;
  std::size_t column;
  int room;  ///< The keys from here to the end of the row, if few; zero or less past the end.
};

/// Neighbouring rows of one length, each in a power-of-two share of the tile, or one tile's worth
/// of a longer row.
template <typename Tiling>
struct RowSpan {
  std::size_t start;
  std::size_t first_row;
  std::size_t first_column;
  unsigned rows;
  unsigned length;
  unsigned pitch;  ///< Equal to `length` where there is one row.
  unsigned share_bits;

  [[nodiscard]] __device__ bool is_whole() const {
    return rows * length == Tiling::size && pitch == length;
  }

  /// Whether every chunk is aligned if the first is.
  [[nodiscard]] __device__ bool keeps_alignment() const {
    return rows == 1 || pitch % Tiling::chunk == 0;
  }

  template <bool Whole>
  [[nodiscard]] __device__ __forceinline__ Place locate(unsigned part, unsigned slot) const {
    const unsigned row = (part + slot) >> share_bits;
    const unsigned column = (part + slot) & low_mask(share_bits);
    return {Whole ? start + part + slot : start + (row * pitch + column), first_row + row,
            first_column + column, row < rows ? static_cast<int>(length - column) : 0};
  }
};

/// Lines of 2^Near neighbouring keys, gathered from far apart in one row so that the tile's upper
/// bits stand for the row's bits from `far_bit` up. The row's bits between the two are the same
/// throughout the tile, except that a flip inverts them in its upper half.
template <typename Tiling, unsigned Near, bool Flips>
struct GatherSpan {
  std::size_t start;
  Row row;
  unsigned far_bit;
  std::size_t lower_origin;
  std::size_t upper_origin;

  __device__ GatherSpan(Row whole_row, std::size_t tile, unsigned lowest_far_bit)
      : start(whole_row.start), row(whole_row), far_bit(lowest_far_bit) {
    const unsigned between_bits = far_bit - Near;
    const std::size_t between_mask = (std::size_t{1} << between_bits) - 1;
    const std::size_t group = tile >> between_bits << (between_bits + Tiling::tile_bits);
    lower_origin = group + ((tile & between_mask) << Near);
    upper_origin = Flips ? lower_origin ^ between_mask << Near : lower_origin;
  }

  [[nodiscard]] __device__ bool is_whole() const {
    return locate<false>(Tiling::size - 1, 0).room > 0;
  }
  [[nodiscard]] __device__ bool keeps_alignment() const { return true; }

  template <bool Whole>
  [[nodiscard]] __device__ __forceinline__ Place locate(unsigned part, unsigned slot) const {
    const bool is_upper = ((part | slot) & Tiling::size / 2) != 0;
    const std::size_t column =
        (is_upper ? upper_origin : lower_origin) + spread(part) + spread(slot);
    const std::size_t room = column < row.length ? row.length - column : 0;
    return {start + column, row.number, column, static_cast<int>(at_most(room, Tiling::chunk))};
  }

 private:
  [[nodiscard]] __device__ __forceinline__ std::size_t spread(unsigned index) const {
    return (index >> Near) * (std::size_t{1} << far_bit) + (index & low_mask(Near));
  }
};

}  // namespace hipladder::detail
