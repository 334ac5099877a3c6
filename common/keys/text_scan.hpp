#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Cuts text into lines and fields. Nothing is copied, so a line may be as long as the file.

namespace hipladder::text {

struct Line {
  std::size_t number;        ///< from 1
  std::string_view content;  ///< up to its comment
  std::string_view comment;  ///< from its #, if it has one
};

/// Lines that end in LF, CRLF or a bare CR. A copy carries on from the same place.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<Line> next();

  /// Whether any line to come holds `byte`. Much faster than going through them.
  [[nodiscard]] bool holds(char byte) const { return rest_.find(byte) != std::string_view::npos; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// What stands between white space, commas, semicolons and square brackets, or within quotes.
class Fields {
 public:
  explicit Fields(std::string_view line) : rest_(line) {}

  /// Empty at the end of the line.
  std::string_view next();

 private:
  std::string_view rest_;
};

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

constexpr bool is_blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Removes `prefix` from `text`, if that starts with it.
constexpr bool consume(std::string_view& text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the digits that `text` starts with, and returns them.
constexpr std::string_view take_digits(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && is_digit(text[size])) ++size;
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

/// Without white space at either end, Unicode's no-break and thin spaces included.
std::string_view trim(std::string_view text);

bool has_unicode_space(std::string_view text);

/// "line 2: `abc` " and then `complaint`.
std::string about(std::size_t line, std::string_view value, std::string_view complaint);

}  // namespace hipladder::text
