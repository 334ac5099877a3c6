#pragma once

#include <hipladder/shape.hpp>

#include <cstddef>
#include <cstdint>

#include "common/hip/hip_sample.hpp"

namespace hipladder::row_sort {

/// A key's place in its row. 32 bits are enough for the longest row that the samples accept.
using Index = std::uint32_t;

/// What a rung is given, on the device. The table has at least one key.
template <typename Key>
struct Job {
  Key* keys;       ///< Row after row, to be sorted in place.
  Index* indices;  ///< To be filled with where each key came from. Null if only keys are sorted.
  Rows rows;
  bool increasing;
  bool has_indices;  ///< Set before `indices` is allocated, so that the scratch can be sized.
};

}  // namespace hipladder::row_sort
