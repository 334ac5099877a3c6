// How a tile tells the later ones its sum, within one launch.
#pragma once

#include <hipladder/platform.hpp>

namespace hipladder::prefix_sum {

/// What a tile has published: a sum in the low 32 bits, and a flag for its kind in the high 32.
/// They are one word, so no reader can see the flag without the sum, and no fence is needed.
using Status = unsigned long long;
inline constexpr Status nothing_yet = 0;
inline constexpr Status own_total = Status{1} << 32;      ///< The sum is of this tile alone.
inline constexpr Status running_total = Status{2} << 32;  ///< It includes all earlier tiles too.

/// Without `volatile`, the compiler could read once and loop for ever.
__device__ inline Status wait_for(const volatile Status* status) {
  Status seen = nothing_yet;
  while (seen == nothing_yet) seen = *status;
  return seen;
}

}  // namespace hipladder::prefix_sum
