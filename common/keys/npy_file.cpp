#include "common/keys/npy_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "common/keys/npy_header.hpp"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "keys are copied as little-endian bytes");

namespace hipladder::npy {
namespace {

std::size_t count_keys(const std::vector<std::size_t>& shape, KeyType type) {
  const std::size_t most = std::numeric_limits<std::ptrdiff_t>::max() / size_of(type);
  std::size_t count = 1;
  for (const std::size_t extent : shape) {
    if (extent > most / count) {
      throw BadContent("the shape " + shape_text(shape) + " is too large for any file");
    }
    count *= std::max<std::size_t>(extent, 1);
  }
  return std::find(shape.begin(), shape.end(), 0) == shape.end() ? count : 0;
}

void check_size(const Header& header, std::size_t promised, std::size_t held) {
  if (held == promised) return;
  const std::string promise = fmt::format("the header promises {} bytes of {} keys in shape {}",
                                          promised, name_of(header.type), shape_text(header.shape));
  throw BadContent(held < promised
                       ? fmt::format("truncated: {}, but {} follow", promise, held)
                       : fmt::format("{}, but more follow; give one array to a file", promise));
}

/// The row-by-row position of the key that Fortran order stores at `stored`.
std::size_t row_major_index(std::size_t stored, const std::vector<std::size_t>& shape) {
  std::size_t index = 0;
  for (const std::size_t extent : shape) {
    index = index * extent + stored % extent;
    stored /= extent;
  }
  return index;
}

/// Puts the keys in `bytes`, which start with the file's key number `first`, in their places.
void place_keys(std::string bytes, std::size_t first, const Header& header, char* keys) {
  const std::size_t width = size_of(header.type);
  const std::size_t count = bytes.size() / width;
  if (header.big_endian) {
    for (char* key = bytes.data(); key != bytes.data() + count * width; key += width) {
      std::reverse(key, key + width);
    }
  }
  if (header.fortran_order) {
    for (std::size_t key = 0; key < count; ++key) {
      std::memcpy(keys + row_major_index(first + key, header.shape) * width, &bytes[key * width],
                  width);
    }
  } else {
    std::copy(bytes.begin(), bytes.end(), keys + first * width);
  }
}

Keys read(InputFile& file, const Header& header, std::size_t promised, Part part) {
  const std::size_t width = size_of(header.type);
  Keys keys = no_keys(header.type);
  const auto allocate = [&](auto& typed) {
    typed.resize(part.count);
    return reinterpret_cast<char*>(typed.data());
  };
  if (!file.bytes_left()) {  // A pipe shows its size only by being read.
    std::string bytes = file.read(promised + 1);
    check_size(header, promised, bytes.size());
    place_keys(std::move(bytes), 0, header, std::visit(allocate, keys));
    return keys;
  }
  constexpr std::size_t piece = 1 << 16;
  char* const memory = std::visit(allocate, keys);
  file.skip(part.first * width);
  for (std::size_t first = 0; first < part.count; first += piece) {
    const std::size_t wanted = std::min(piece, part.count - first) * width;
    std::string bytes = file.read(wanted);
    if (bytes.size() < wanted) {
      check_size(header, promised, (part.first + first) * width + bytes.size());
    }
    place_keys(std::move(bytes), first, header, memory);
  }
  return keys;
}

}  // namespace

KeySource open(InputFile& file, const ReadOptions& options) {
  Header header = read_header(file);
  if (options.type && *options.type != header.type) {
    throw BadContent(fmt::format("holds {} keys, but --type asks for {}; leave --type out",
                                 name_of(header.type), name_of(*options.type)));
  }
  const std::size_t count = count_keys(header.shape, header.type);
  const std::size_t promised = count * size_of(header.type);
  check_size(header, promised, file.bytes_left().value_or(promised));
  if (options.by_parts) header.fortran_order = false;  // Row by row, a part would be scattered.
  return {header.type, header.shape, count,
          [=, &file](Part part) { return read(file, header, promised, part); }};
}

void write(OutputFile& file, const Keys& keys, const std::vector<std::size_t>& shape) {
  const KeyType type = type_of(keys);
  const std::string_view bytes = raw_bytes(keys);
  if (bytes.size() != count_keys(shape, type) * size_of(type)) {
    throw std::invalid_argument("the keys do not fill the shape " + shape_text(shape));
  }
  file.write(header_bytes(type, shape));
  file.write(bytes);
}

}  // namespace hipladder::npy
