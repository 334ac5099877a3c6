#include "python/native/key_type.hpp"

namespace hipladder::python {

std::vector<KeyType> key_types_64() {
  return {key_type<std::int64_t>("int64"), key_type<std::uint64_t>("uint64"),
          key_type<double>("float64")};
}

}  // namespace hipladder::python
