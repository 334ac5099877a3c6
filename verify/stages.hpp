#pragma once

#include <cstddef>

namespace hipladder::verify {

/// The stages of the smallest alternating network that holds `length` keys.
constexpr unsigned stages_for(std::size_t length) {
  unsigned stages = 0;
  for (std::size_t last = length == 0 ? 0 : length - 1; last != 0; last /= 2) ++stages;
  return stages;
}

/// The keys that this network sorts, padding included: a power of two, or none.
constexpr std::size_t padded_length(std::size_t length) {
  return length == 0 ? 0 : std::size_t{1} << stages_for(length);
}

}  // namespace hipladder::verify
