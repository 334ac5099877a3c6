#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/keys/key_array.hpp"

// An input is known by its first bytes. An output is NumPy's format if its path ends in .npy, and
// else text. "-" is standard input or output. Failures throw Error. docs/key-files.md has the
// rules.

namespace hipladder {

/// A stretch of an array.
struct Part {
  std::size_t first = 0;
  std::size_t count = 0;
};

struct ReadOptions {
  /// Unset, the file decides.
  std::optional<KeyType> type;
  /// Given remarks for the user, such as a header that was skipped.
  std::function<void(const std::string& remark)> note = [](const std::string&) {};
  /// Set, the text is a table, and this is the name of the keys' column or its position from 1.
  std::optional<std::string> column = std::nullopt;
  /// A key's place matters, as it does to rows and indices, so an empty cell is not passed over.
  bool keeps_places = false;
  /// Only a part is to be read. It takes a .npy file, and keeps to that file's order.
  bool by_parts = false;
};

/// Keys whose type and shape are known, but which are not allocated until they are read, once.
struct KeySource {
  KeyType type = KeyType::u32;
  std::vector<std::size_t> shape;  ///< As in NumPy: {n} for a flat list, {} for a lone number.
  std::size_t count = 0;
  std::function<Keys(Part)> read;
};

/// A text is checked whole, so nearly all bad input is refused here.
KeySource open_keys(const std::string& path, const ReadOptions& options);

struct KeyFile {
  std::string path;
  const Keys& keys;
  std::vector<std::size_t> shape;
};

/// An existing file is replaced whole, and only once all of them have been written.
void write_key_files(const std::vector<KeyFile>& files);

/// In any letter case.
bool ends_with(const std::string& path, std::string_view suffix);

/// Whether an output to `path` gets NumPy's format.
bool is_npy_path(const std::string& path);

/// Before the work starts: refuses a path that cannot be written, or that is named like an archive.
void check_output(const std::string& path);

}  // namespace hipladder
