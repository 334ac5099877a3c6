#include "python/native/key_type.hpp"

namespace hipladder::python {

std::vector<KeyType> key_types_8() {
  return {key_type<std::int8_t>("int8"), key_type<std::uint8_t>("uint8")};
}

}  // namespace hipladder::python
