#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hipladder {

/// What is wrong with a file's content. open_keys adds the file's name and makes an Error of it.
class BadContent : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, a pipe or, for "-", standard input, read once from start to end.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// What a message calls it.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Known for a regular file, but not for a pipe.
  [[nodiscard]] std::optional<std::size_t> bytes_left() const;

  /// Looks at the next bytes, and leaves them to be read.
  bool starts_with(std::string_view bytes);

  /// The next `size` bytes, or fewer at the end. Memory grows only as they arrive.
  std::string read(std::size_t size);

  /// All that is left. Throws BadContent unless that is UTF-8 text.
  std::string read_utf8();

  /// Passes over bytes of a regular file, without reading them.
  void skip(std::size_t size);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string looked_at_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

}  // namespace hipladder
