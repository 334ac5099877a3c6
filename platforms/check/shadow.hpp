// What the checker remembers about each byte of a buffer.
#pragma once

#include <cstddef>

#include "access.hpp"

namespace hipladder::checker {

/// The history of one element. Two readers are enough to find a race in either order: a later
/// write may be by one of them, but not by both.
struct Cell {
  Access writer;
  Access first_sharer;  ///< Reads and atomics, which do not conflict with their own kind.
  Access last_sharer;
};

/// Takes up memory only where it is used.
class Shadow {
 public:
  void map(std::size_t bytes);
  void unmap();
  bool is_mapped() const { return written_ != nullptr; }

  /// For each byte, 1 if anything has been stored there.
  char* written(std::size_t offset) const { return written_ + offset; }

  /// An element is as large as the accesses so far allow, so doubles cost less than chars.
  std::size_t element_bytes() const { return std::size_t{1} << element_bits_; }
  bool fits_elements(std::size_t offset, std::size_t bytes) const {
    return ((offset | bytes) & element_mask_) == 0;
  }
  void split_elements_for(std::size_t offset, std::size_t bytes);
  Cell* cell(std::size_t offset) const { return cells_ + (offset >> element_bits_); }

  /// The cell of an access that is just one element, or else null.
  template <std::size_t bytes>
  Cell* cell_if_whole(std::size_t offset) const {
    return element_mask_ == bytes - 1 && offset % bytes == 0 ? cells_ + offset / bytes : nullptr;
  }

  /// Only for when no access so far matters any more.
  void reset_elements();
  void forget_accesses();

 private:
  std::size_t mapped_bytes() const { return bytes_ * (sizeof(Cell) + 1); }

  Cell* cells_ = nullptr;
  char* written_ = nullptr;
  std::size_t element_mask_ = SIZE_MAX;  ///< Until the first access, nothing fits.
  unsigned element_bits_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace hipladder::checker
