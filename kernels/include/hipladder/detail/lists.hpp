// The lists of one call, as a kernel sees them. Each kind of range has:
//
//   count, longest      how many lists there are, and a bound on their lengths
//   operator[](number)  one of them
//   holds(row)          whether that one is to be worked on
//   row_of(offset)      the list with the key at an offset from `first_key()` to `end_key()`
#pragma once

#include <hipladder/detail/memory.hpp>
#include <hipladder/detail/spans.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

struct RowRange {
  std::size_t count;
  std::size_t longest;
  std::size_t pitch;

  [[nodiscard]] constexpr Row operator[](std::size_t row) const {
    return {row, row * pitch, longest};
  }
  [[nodiscard]] __device__ bool holds(Row /*row*/) const { return true; }
  [[nodiscard]] __device__ std::size_t first_key() const { return 0; }
  [[nodiscard]] __device__ std::size_t end_key() const { return (count - 1) * pitch + longest; }
  [[nodiscard]] __device__ Row row_of(std::size_t offset) const { return (*this)[offset / pitch]; }
};

/// The segments whose lengths are above `shortest`, and at most `longest`.
struct SegmentRange {
  Integers offsets;
  std::size_t count;
  std::size_t shortest;
  std::size_t longest;

  [[nodiscard]] __device__ __forceinline__ Row operator[](std::size_t segment) const {
    const std::size_t start = offsets.get(segment);
    return {segment, start, offsets.get(segment + 1) - start};
  }

  [[nodiscard]] __device__ bool holds(Row row) const {
    return shortest < row.length && row.length <= longest;
  }

  [[nodiscard]] __device__ __forceinline__ std::size_t first_key() const { return offsets.get(0); }

  /// Where the keys end, or 0 if they are too few for any segment to be in range.
  [[nodiscard]] __device__ __forceinline__ std::size_t end_key() const {
    const std::size_t end = offsets.get(count);
    return end - first_key() > shortest ? end : 0;
  }

  /// By bisection, which gives up with an empty row once too few keys are left for one in range.
  [[nodiscard]] __device__ __forceinline__ Row row_of(std::size_t offset) const {
    Row row{0, first_key(), 0};
    std::size_t end = offsets.get(count);
    for (std::size_t high = count; high - row.number > 1;) {
      if (end - row.start <= shortest) return row;
      const std::size_t middle = (row.number + high) / 2;
      const std::size_t start = offsets.get(middle);
      if (start <= offset) {
        row = {middle, start, 0};
      } else {
        high = middle;
        end = start;
      }
    }
    return {row.number, row.start, end - row.start};
  }
};

/// The places in the output of `top_k` that the `segments` fill, k apart.
struct WinnerRange {
  SegmentRange segments;
  std::size_t k;
  std::size_t count;
  std::size_t shortest;
  std::size_t longest;

  [[nodiscard]] __device__ Row operator[](std::size_t segment) const {
    const Row row = segments[segment];
    return {segment, segment * k, segments.holds(row) ? at_most(row.length, k) : 0};
  }

  [[nodiscard]] __device__ bool holds(Row row) const {
    return shortest < row.length && row.length <= longest;
  }

  [[nodiscard]] __device__ std::size_t first_key() const { return 0; }
  [[nodiscard]] __device__ std::size_t end_key() const { return count * k; }
  [[nodiscard]] __device__ Row row_of(std::size_t offset) const { return (*this)[offset / k]; }
};

constexpr RowRange range_of(PitchedRows rows) { return {rows.count, rows.length, rows.pitch}; }
constexpr SegmentRange range_of(SegmentRange segments) { return segments; }

/// Those of `lists` whose lengths are also above `shortest`, and at most `longest`.
template <typename Range>
constexpr Range with_lengths(Range lists, std::size_t shortest, std::size_t longest) {
  lists.shortest = at_least(lists.shortest, shortest);
  lists.longest = at_most(lists.longest, longest);
  if (lists.longest <= lists.shortest) lists.count = 0;
  return lists;
}

/// All the segments of more than `length` keys, whatever `longest` says.
constexpr SegmentRange longer_than(SegmentRange segments, std::size_t length) {
  return {segments.offsets, segments.count, length, SIZE_MAX};
}

constexpr PitchedRows with_lengths(PitchedRows rows, std::size_t shortest, std::size_t longest) {
  if (rows.length <= shortest || rows.length > longest) rows.count = 0;
  return rows;
}

}  // namespace hipladder::detail
