#include "python/native/key_type.hpp"

namespace hipladder::python {

std::vector<KeyType> key_types_32() {
  return {key_type<std::int32_t>("int32"), key_type<std::uint32_t>("uint32"),
          key_type<float>("float32")};
}

}  // namespace hipladder::python
