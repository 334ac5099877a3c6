#include "shadow.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace hipladder::checker {
namespace {

/// From the back, so that no cell is overwritten before it has been copied.
template <typename AnyCell>
void spread(AnyCell* cells, std::size_t count, unsigned bits) {
  for (std::size_t index = count; index-- > 0;) {
    const AnyCell& whole = cells[index >> bits];
    if (std::memcmp(&cells[index], &whole, sizeof whole) != 0) cells[index] = whole;
  }
}

}  // namespace

void* map_zeros(std::size_t bytes) {
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    std::fputs("hipcheck: out of address space; raise ulimit -v or use smaller buffers\n", stderr);
    std::_Exit(3);
  }
  return memory;
}

void Shadow::map(std::size_t bytes) {
  constexpr std::size_t largest_page = 65536;
  bytes_ = (bytes + largest_page - 1) / largest_page * largest_page;
  written_ = static_cast<char*>(map_zeros(bytes_ * (sizeof(Cell) + 1)));
  cells_ = reinterpret_cast<Cell*>(written_ + bytes_);
  // A fault for every small page would cost more than the checks on it.
  constexpr std::size_t large_buffer = std::size_t{1} << 20;
  if (bytes >= large_buffer) madvise(written_, bytes_ * (sizeof(Cell) + 1), MADV_HUGEPAGE);
}

void Shadow::unmap() {
  if (is_mapped()) munmap(written_, bytes_ * (sizeof(Cell) + 1));
  if (ever_had_atomics()) munmap(atomic_cells_, bytes_ * sizeof(AtomicCell));
  *this = {};
}

void Shadow::split_elements_for(std::size_t offset, std::size_t bytes) {
  constexpr std::size_t largest_element = 16;
  const unsigned bits = __builtin_ctzll(offset | bytes | largest_element);
  if (element_mask_ != SIZE_MAX) {
    spread(cells_, bytes_ >> bits, element_bits_ - bits);
    if (ever_had_atomics()) spread(atomic_cells_, bytes_ >> bits, element_bits_ - bits);
  }
  element_bits_ = bits;
  element_mask_ = element_bytes() - 1;
  set_has_atomics(has_atomics_);
}

void Shadow::set_has_atomics(bool has_atomics) {
  if (has_atomics && !ever_had_atomics()) {
    atomic_cells_ = static_cast<AtomicCell*>(map_zeros(bytes_ * sizeof(AtomicCell)));
  }
  has_atomics_ = has_atomics;
  usual_bytes_ = has_atomics ? 0 : element_mask_ + 1;
}

void Shadow::reset_elements() {
  element_mask_ = SIZE_MAX;
  usual_bytes_ = 0;
}

void Shadow::forget_accesses() {
  if (is_mapped()) madvise(cells_, bytes_ * sizeof(Cell), MADV_DONTNEED);
  if (ever_had_atomics()) madvise(atomic_cells_, bytes_ * sizeof(AtomicCell), MADV_DONTNEED);
}

}  // namespace hipladder::checker
