#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/keys/input_file.hpp"
#include "common/keys/key_array.hpp"

namespace hipladder::npy {

inline constexpr std::string_view magic = "\x93NUMPY";

struct Header {
  KeyType type = KeyType::u32;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::size_t> shape;
};

/// Reads up to the first key. Throws BadContent for all but a sound header of a key type.
Header read_header(InputFile& file);

/// Everything before the first key, for little-endian keys stored row by row.
std::string header_bytes(KeyType type, const std::vector<std::size_t>& shape);

/// As Python writes it: (), (3,) or (2, 3).
std::string shape_text(const std::vector<std::size_t>& shape);

}  // namespace hipladder::npy
