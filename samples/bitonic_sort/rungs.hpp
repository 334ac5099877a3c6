#pragma once

#include <hipladder/network.hpp>

#include <cstddef>
#include <vector>

#include "common/options.hpp"
#include "kernels/bitonic_sort/job.hpp"

namespace hipladder {
class HipSample;
}

namespace hipladder::bitonic {

enum class Form {
  alternating,  ///< A launch per pass, over keys that are padded to a power of two.
  any_length,
};

template <typename Key>
struct Rung {
  Variant variant;
  Form form;
  void (*sort)(HipSample& gpu, Job<Key>& job);
  std::size_t (*scratch_bytes)(std::size_t length) = [](std::size_t) { return std::size_t{0}; };

  /// The keys that it works on, for an input of `length`.
  [[nodiscard]] std::size_t job_length(std::size_t length) const {
    return form == Form::alternating && length > 0 ? network::padded_length(length) : length;
  }
};

/// The ladder, from the bottom up.
template <typename Key>
std::vector<Rung<Key>> rungs();

}  // namespace hipladder::bitonic
