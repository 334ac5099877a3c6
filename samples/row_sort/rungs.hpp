#pragma once

#include <cstddef>
#include <vector>

#include "common/options.hpp"
#include "kernels/row_sort/job.hpp"

namespace hipladder {
class HipSample;
}

namespace hipladder::row_sort {

template <typename Key>
struct Rung {
  Variant variant;
  void (*run)(HipSample& gpu, const Job<Key>& job);
  std::size_t (*scratch_bytes)(Rows rows, bool has_indices) = [](Rows, bool) {
    return std::size_t{0};
  };
};

/// The ladder, from the bottom up.
template <typename Key>
std::vector<Rung<Key>> rungs();

}  // namespace hipladder::row_sort
