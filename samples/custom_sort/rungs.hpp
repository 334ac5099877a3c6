#pragma once

#include <cstddef>
#include <deque>
#include <variant>
#include <vector>

#include "common/options.hpp"
#include "kernels/custom_sort/player.hpp"

namespace hipladder::custom_sort {

using Vector = std::vector<Player>;
using Deque = std::deque<Player>;

template <typename Players>
using Sort = void (*)(int device, Players& players, bool increasing);

struct Rung {
  Variant variant;
  std::variant<Sort<Vector>, Sort<Deque>> sort;
};

std::vector<Rung> rungs();

/// The kernels that any of them launches on the current device.
std::size_t launch_count(std::size_t players);

}  // namespace hipladder::custom_sort
