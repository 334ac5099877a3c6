#pragma once

#include <cstdint>

namespace hipladder::custom_sort {

/// A line of a leaderboard. Any trivially copyable type can go to a device.
struct Player {
  std::uint32_t id;
  std::int32_t score;
  float seconds;
};

}  // namespace hipladder::custom_sort
