#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipladder::playground {

inline constexpr unsigned max_typed_keys = 32;

struct TypedKey {
  std::string text;  ///< As the learner spelled it.
  unsigned rank;     ///< How many of the keys sort before it, so the page need not know the order.
};

struct TypedKeys {
  std::vector<TypedKey> keys;
  std::vector<std::string> remarks;  ///< What was skipped.
};

/// Reads numbers as in a text key file. Throws a bad_input Error that names what is wrong.
TypedKeys read_typed_keys(std::string_view line);

}  // namespace hipladder::playground
