#pragma once

#include <hipladder/shape.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::row_sort {

/// A key's place in its row. No sample's row is too long for it.
using Index = std::uint32_t;

/// What a rung is given, on the device. It is never empty. With it comes a `gpu`, whose `launch`
/// takes a kernel, its grid, its block, its bytes of dynamic shared memory and its arguments.
template <typename Key>
struct Job {
  Key* keys;       ///< Row after row, to be sorted in place.
  Index* indices;  ///< To be filled with where each key came from. Null for a sort of bare keys.
  Rows rows;
  bool increasing;

  void* scratch;  ///< As much device memory as the rung asked for.
};

}  // namespace hipladder::row_sort
