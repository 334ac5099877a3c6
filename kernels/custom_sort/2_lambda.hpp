// Rung 2: the same order as a lambda. It runs on the device, so it may capture only by value.
#pragma once

#include <hipladder/algorithm.hpp>

#include <vector>

#include "kernels/custom_sort/player.hpp"

namespace hipladder::custom_sort {

inline void sort_with_lambda(int device, std::vector<Player>& players, bool increasing) {
  hipladder::sort(on_device(device), players.begin(), players.end(),
                  [increasing] __device__(const Player& a, const Player& b) {
                    if (a.score == b.score) return a.seconds < b.seconds;
                    return increasing ? a.score < b.score : a.score > b.score;
                  });
}

}  // namespace hipladder::custom_sort
