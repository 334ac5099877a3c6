#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/keys/key_array.hpp"

namespace hipladder {

/// A list of up to this many keys is shown whole.
inline constexpr std::size_t shown_keys = 32;

/// The keys on one line, or the two ends of a long list.
template <typename Key>
std::string list_keys(const std::vector<Key>& keys) {
  std::string text;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys.size() > shown_keys && i == shown_keys / 2) {
      text += " ...";
      i = keys.size() - shown_keys / 2;
    }
    text += (i == 0 ? "" : " ") + to_text(keys[i]);
  }
  return text;
}

inline std::string list_keys(const Keys& keys) {
  return std::visit([](const auto& typed) { return list_keys(typed); }, keys);
}

}  // namespace hipladder
