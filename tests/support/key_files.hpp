#pragma once

#include <string>
#include <vector>

#include "common/keys/key_files.hpp"

namespace hipladder {

struct KeyArray {
  Keys keys;
  std::vector<std::size_t> shape;
};

inline KeyArray read_keys(const std::string& path, const ReadOptions& options) {
  const KeySource source = open_keys(path, options);
  return {source.read({0, source.count}), source.shape};
}

inline void write_keys(const std::string& path, const KeyArray& array) {
  write_key_files({{path, array.keys, array.shape}});
}

}  // namespace hipladder
