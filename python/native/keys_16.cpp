#include "python/native/key_type.hpp"

namespace hipladder::python {

std::vector<KeyType> key_types_16() {
  return {key_type<std::int16_t>("int16"), key_type<std::uint16_t>("uint16"),
          key_type<__half>("float16"), key_type<hip_bfloat16>("bfloat16")};
}

}  // namespace hipladder::python
