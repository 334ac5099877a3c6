#pragma once

#include <cmath>
#include <string>
#include <type_traits>

// The order that every sort must give. It is stated here a second time, apart from the kernels'
// own, so that a mistake in one cannot hide the same mistake in the other.

namespace hipladder::verify {

/// Less-than, except that every NaN is greater than +inf. The two zeros tie, and so do all NaNs.
template <typename Key>
bool is_less(Key a, Key b) {
  if constexpr (std::is_floating_point_v<Key>) {
    if (std::isnan(b)) return !std::isnan(a);
  }
  return a < b;
}

/// Whether `a` must come before `b`. Decreasing is the exact reverse, so NaNs come first.
template <typename Key>
bool comes_before(Key a, Key b, bool increasing) {
  return increasing ? is_less(a, b) : is_less(b, a);
}

/// Whether `a` and `b` may stand in either order.
template <typename Key>
bool ties(Key a, Key b) {
  return !is_less(a, b) && !is_less(b, a);
}

/// A key as a message shows it: exactly, and a NaN with the bits that tell it from other NaNs.
template <typename Key>
std::string describe(Key key);

}  // namespace hipladder::verify
