// What the checker remembers about each byte of a buffer.
#pragma once

#include <cstddef>

#include "access.hpp"

namespace hipladder::checker {

/// Of the accesses that do not conflict with each other, two are enough: the newest, and the one
/// whose thread is furthest from it. A barrier that joins those two joins all the others as well.
struct Sharers {
  Access furthest;
  Access newest;
};

/// The history of one element.
struct Cell {
  Access writer;
  Sharers readers;
};

/// The rest of it, which few buffers need.
struct AtomicCell {
  Sharers writers;
  Sharers readers;
};

/// Reserves address space, or ends the program.
void* map_zeros(std::size_t bytes);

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

  /// The cell of an access that is just one element, with no atomics to look at, or else null.
  template <std::size_t bytes>
  Cell* cell_if_usual(std::size_t offset) const {
    return usual_bytes_ == bytes && offset % bytes == 0 ? cells_ + offset / bytes : nullptr;
  }

  /// Says whether the launch under way has used atomics on the buffer.
  void set_has_atomics(bool has_atomics);
  bool has_atomics() const { return has_atomics_; }
  bool ever_had_atomics() const { return atomic_cells_ != nullptr; }
  AtomicCell* atomic_cell(std::size_t offset) const {
    return atomic_cells_ + (offset >> element_bits_);
  }

  /// Only for when no access so far matters any more.
  void reset_elements();
  void forget_accesses();

 private:
  Cell* cells_ = nullptr;
  char* written_ = nullptr;
  std::size_t usual_bytes_ = 0;
  std::size_t element_mask_ = SIZE_MAX;  ///< Until the first access, nothing fits.
  unsigned element_bits_ = 0;
  bool has_atomics_ = false;
  AtomicCell* atomic_cells_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace hipladder::checker
