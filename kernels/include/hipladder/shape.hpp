// How the keys of one call divide into lists that are sorted apart.
#pragma once

#include <cstddef>

namespace hipladder {

/// `count` rows of `length` keys each, one after another.
struct Rows {
  std::size_t count;
  std::size_t length;
};

}  // namespace hipladder
