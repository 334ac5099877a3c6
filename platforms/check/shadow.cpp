#include "shadow.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace hipladder::checker {

void Shadow::map(std::size_t bytes) {
  constexpr std::size_t largest_page = 65536;
  bytes_ = (bytes + largest_page - 1) / largest_page * largest_page;
  void* const memory = mmap(nullptr, mapped_bytes(), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    std::fputs("hipcheck: out of address space; raise ulimit -v or use smaller buffers\n", stderr);
    std::_Exit(3);
  }
  // A fault for every small page would cost more than the checks on it.
  constexpr std::size_t large_buffer = std::size_t{1} << 20;
  if (bytes >= large_buffer) madvise(memory, mapped_bytes(), MADV_HUGEPAGE);
  written_ = static_cast<char*>(memory);
  cells_ = reinterpret_cast<Cell*>(written_ + bytes_);
}

void Shadow::unmap() {
  if (is_mapped()) munmap(written_, mapped_bytes());
  *this = {};
}

void Shadow::split_elements_for(std::size_t offset, std::size_t bytes) {
  constexpr std::size_t largest_element = 16;
  const unsigned bits = __builtin_ctzll(offset | bytes | largest_element);
  if (element_mask_ != SIZE_MAX) {
    // From the back, so that no cell is overwritten before it has been copied.
    for (std::size_t index = bytes_ >> bits; index-- > 0;) {
      const Cell& whole = cells_[index >> (element_bits_ - bits)];
      if (std::memcmp(&cells_[index], &whole, sizeof whole) != 0) cells_[index] = whole;
    }
  }
  element_bits_ = bits;
  element_mask_ = element_bytes() - 1;
}

void Shadow::reset_elements() { element_mask_ = SIZE_MAX; }

void Shadow::forget_accesses() {
  if (is_mapped()) madvise(cells_, bytes_ * sizeof(Cell), MADV_DONTNEED);
}

}  // namespace hipladder::checker
