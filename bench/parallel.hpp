#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

#include "common/report.hpp"

namespace hipladder::bench {

/// Shares [0, count) out among the host's cores, as calls of `body(first, end)`. Returns the
/// failure of the first part that has one.
template <typename Body>
Failure in_parallel(std::size_t count, const Body& body) {
  const std::size_t share = count / std::max(1U, std::thread::hardware_concurrency()) + 1;
  std::vector<std::future<Failure>> parts;
  for (std::size_t first = 0; first < count; first += share) {
    parts.push_back(std::async(std::launch::async, body, first, std::min(first + share, count)));
  }
  for (std::future<Failure>& part : parts) {
    if (Failure failure = part.get()) return failure;
  }
  return {};
}

}  // namespace hipladder::bench
