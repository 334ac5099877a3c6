// Rung 1: a vector, and a functor.
#pragma once

#include <hipladder/algorithm.hpp>

#include <vector>

#include "kernels/custom_sort/player.hpp"

namespace hipladder::custom_sort {

/// Whether `a` goes before `b`, as for std::sort: by score, and among equal scores the shorter
/// time.
struct ByScoreThenTime {
  bool increasing;  ///< The functor is copied to the device, members and all.

  __host__ __device__ bool operator()(const Player& a, const Player& b) const {
    if (a.score == b.score) return a.seconds < b.seconds;
    return increasing ? a.score < b.score : a.score > b.score;
  }
};

inline void sort_with_functor(int device, std::vector<Player>& players, bool increasing) {
  hipladder::sort(on_device(device), players.begin(), players.end(), ByScoreThenTime{increasing});
}

}  // namespace hipladder::custom_sort
