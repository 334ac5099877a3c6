// Rung 3: any random-access iterators will do. A deque is not one block of memory, so the
// library gathers its records on the way to the device, and scatters them on the way back.
#pragma once

#include <hipladder/algorithm.hpp>

#include <deque>

#include "kernels/custom_sort/1_functor.hpp"
#include "kernels/custom_sort/player.hpp"

namespace hipladder::custom_sort {

inline void sort_deque(int device, std::deque<Player>& players, bool increasing) {
  hipladder::sort(on_device(device), players.begin(), players.end(), ByScoreThenTime{increasing});
}

}  // namespace hipladder::custom_sort
