#pragma once

#include <hipladder/order.hpp>

namespace hipladder::row_sort {

/// An unsigned number that sorts ascending in the place of `key`. Unlike `code_of`, it is the same
/// for both zeros and for all NaNs, which leaves their order to their indices.
template <typename Key>
__device__ BitsOf<Key> stable_code(Key key, bool increasing) {
  const BitsOf<Key> code = detail::tie_free_code(key);
  return increasing ? code : ~code;
}

}  // namespace hipladder::row_sort
