#pragma once

#include <cstddef>
#include <vector>

#include "common/options.hpp"
#include "kernels/top_k/job.hpp"

namespace hipladder {
class HipSample;
}

namespace hipladder::selection {

template <typename Key>
struct Rung {
  Variant variant;
  void (*run)(HipSample& gpu, const Job<Key>& job);
  std::size_t (*scratch_bytes)(Rows rows, std::size_t k);
};

/// The ladder, from the bottom up.
template <typename Key>
std::vector<Rung<Key>> rungs();

}  // namespace hipladder::selection
