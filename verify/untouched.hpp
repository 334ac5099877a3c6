#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "verify/order.hpp"
#include "verify/rank.hpp"

namespace hipladder::verify {

/// Nothing if `keys` is still `input`, bit for bit. They have the same size.
template <typename Key>
std::optional<std::string> check_untouched(const std::vector<Key>& keys,
                                           const std::vector<Key>& input) {
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (has_same_bits(keys[i], input[i])) continue;
    return "the input was written to at index " + std::to_string(i) + ": found " +
           describe(keys[i]) + ", expected " + describe(input[i]);
  }
  return std::nullopt;
}

}  // namespace hipladder::verify
