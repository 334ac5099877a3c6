#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "common/keys/key_array.hpp"

// A path that ends in .npy is NumPy's format, any other is text, and "-" is text on standard input
// or output. Failures throw Error. docs/key-files.md has the rules.

namespace hipladder {

struct ReadOptions {
  /// Unset, the file decides.
  std::optional<KeyType> type;
  /// Called before the keys are allocated, so that it can refuse them by throwing. May be empty.
  std::function<void(std::size_t count, KeyType type)> admit;
  /// Given remarks for the user, such as a header that was skipped. May be empty.
  std::function<void(const std::string& remark)> note;
};

KeyArray read_keys(const std::string& path, const ReadOptions& options);

/// An existing file is replaced whole or not at all.
void write_keys(const std::string& path, const KeyArray& array);

/// Throws now if write_keys could not open `path` later. Leaves nothing behind.
void check_writable(const std::string& path);

}  // namespace hipladder
