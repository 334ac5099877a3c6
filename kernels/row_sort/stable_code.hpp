#pragma once

#include <hipladder/order.hpp>

namespace hipladder::row_sort {

/// An unsigned integer that sorts ascending in the place of `key`. Both zeros have the same code,
/// and so have all NaNs, so their indices decide their order.
template <typename Key>
__device__ BitsOf<Key> stable_code(Key key, bool increasing) {
  const BitsOf<Key> code = detail::tie_free_code(key);
  return increasing ? code : ~code;
}

}  // namespace hipladder::row_sort
