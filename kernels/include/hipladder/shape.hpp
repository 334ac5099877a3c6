// How the keys of one call divide into lists that are sorted apart, and the memory that it borrows.
#pragma once

#include <cstddef>
#include <type_traits>

namespace hipladder {

/// `count` rows of `length` keys each, one after another.
struct Rows {
  std::size_t count;
  std::size_t length;
};

/// `count` rows of `length` keys each, whose starts lie `pitch` keys apart. What lies between them
/// is left untouched.
struct PitchedRows {
  std::size_t count;
  std::size_t length;
  std::size_t pitch;
};

/// `count` lists of differing lengths. Segment i is keys [offsets[i], offsets[i + 1]).
struct Segments {
  /// `device_offsets` holds count + 1 rising integers of 32 or 64 bits. `longest_length` is a
  /// hint: the smaller it is, the fewer the launches, but a segment past it can be very slow.
  template <typename Offset>
  constexpr Segments(std::size_t segment_count, const Offset* device_offsets,
                     std::size_t longest_length)
      : count(segment_count),
        offsets(device_offsets),
        offset_bytes(sizeof(Offset)),
        longest(longest_length) {
    static_assert(std::is_integral_v<Offset> && (sizeof(Offset) == 4 || sizeof(Offset) == 8),
                  "hipladder: offsets are integers of 32 or 64 bits");
  }

  std::size_t count;
  const void* offsets;
  unsigned offset_bytes;
  std::size_t longest;
};

/// Device memory that a sort may work in, of any alignment and any contents.
struct Scratch {
  constexpr Scratch(void* memory, std::size_t size) : pointer(memory), bytes(size) {}

  void* pointer;
  std::size_t bytes;
};

}  // namespace hipladder
