#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "common/hip/hip_sample.hpp"

namespace hipladder::bitonic {

struct Graph;

/// What a rung is given.
template <typename Key>
struct Job {
  Key* keys;           ///< On the device. A rung that sorts into another array updates this.
  std::size_t length;  ///< Padded to a power of two for the rungs of the alternating network.
  bool increasing;

  std::size_t surface_width;
  unsigned workgroup;

  /// A rung that launches once per pass calls this after each, so that it can be traced.
  std::function<void(unsigned stage, unsigned pass)> after_pass = [](unsigned, unsigned) {};

  std::shared_ptr<Graph> graph{};  ///< What the `graph` rung records in its first run.
};

}  // namespace hipladder::bitonic
