#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/keys/key_array.hpp"

// A path that ends in .npy is NumPy's format, any other is text, and "-" is text on standard input
// or output. Failures throw Error. docs/key-files.md has the rules.

namespace hipladder {

/// Throws to refuse `count` keys of this type and shape, before they are allocated.
using Admit =
    std::function<void(std::size_t count, KeyType type, const std::vector<std::size_t>& shape)>;

struct ReadOptions {
  /// Unset, the file decides.
  std::optional<KeyType> type;
  /// May be empty.
  Admit admit;
  /// Given remarks for the user, such as a header that was skipped. May be empty.
  std::function<void(const std::string& remark)> note;
};

KeyArray read_keys(const std::string& path, const ReadOptions& options);

/// An existing file is replaced whole or not at all.
void write_keys(const std::string& path, const KeyArray& array);

struct KeyFile {
  std::string path;
  const KeyArray* array;
};

/// No file is replaced until all of them have been written.
void write_key_files(const std::vector<KeyFile>& files);

/// Throws now if write_keys could not open `path` later. Leaves nothing behind.
void check_writable(const std::string& path);

}  // namespace hipladder
