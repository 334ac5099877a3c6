#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipladder {

/// `text` on one line, with every byte that a terminal would obey or hide spelled as \xNN.
std::string printable(std::string_view text);

/// A piece of a user's file for a message: printable, cut short, and in backticks.
std::string excerpt(std::string_view text);

/// A piece of a user's file, and the line that it starts on, from 1.
struct Span {
  std::size_t line = 0;
  std::string_view text;
};

/// "line 2: `abc` " and then `complaint`.
std::string about(Span value, std::string_view complaint);

/// Throws BadContent with that message.
[[noreturn]] void refuse(Span value, std::string_view complaint);

inline void refuse_if(bool is_so, Span value, std::string_view complaint) {
  if (is_so) refuse(value, complaint);
}

/// Refuses `value` as no number, and names the cause where that can be told.
[[noreturn]] void refuse_as_no_number(Span value);

/// Refuses `value` because its `separator`, a comma, a space or a point, has two readings.
[[noreturn]] void refuse_as_ambiguous(Span value, char separator);

/// Refuses a column's `name`, and lists the `names` that the table has on `line`.
[[noreturn]] void refuse_as_unnamed(std::string_view name, std::size_t line,
                                    const std::vector<std::string_view>& names);

/// Throws BadContent at the first byte that is zero or not valid UTF-8.
void require_utf8(std::string_view bytes);

}  // namespace hipladder
