#pragma once

#include <algorithm>
#include <cstddef>

#include "common/hip/hip_sample.hpp"
#include "common/keys/key_files.hpp"
#include "common/mpi/link.hpp"

namespace hipladder::bitonic_mpi {

/// Who holds which keys. The first ranks have a full share, one may have less, and the rest none.
struct Layout {
  std::size_t length;
  unsigned ranks;

  [[nodiscard]] std::size_t share() const { return (length + ranks - 1) / ranks; }

  [[nodiscard]] Part part_of(std::size_t rank) const {
    const std::size_t first = std::min(rank * share(), length);
    return {first, std::min(share(), length - first)};
  }
};

/// What a rung is given, on each rank. `Code` is the unsigned integer as wide as a key.
template <typename Code>
struct Job {
  Layout layout;
  unsigned rank;
  KeyType type;
  bool increasing;

  Code* keys;  ///< This rank's part. A rung that sorts into another array updates this.
  std::size_t count;
  Link* link;
};

}  // namespace hipladder::bitonic_mpi
