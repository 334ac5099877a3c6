#include "common/keys/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <regex>

#include "common/keys/input_file.hpp"

namespace hipladder {
namespace {

/// The size of the first `characters` characters of `bytes`, stopping at any invalid one.
std::size_t size_of_characters(std::string_view bytes, std::size_t characters) {
  using Utf8 = std::codecvt<char32_t, char, std::mbstate_t>;
  std::mbstate_t state{};
  return std::use_facet<Utf8>(std::locale::classic())
      .length(state, bytes.data(), bytes.data() + bytes.size(), characters);
}

/// Controls, and the spaces and marks that have no shape. UTF-8 sorts as its code points do.
bool is_unseen(std::string_view character) {
  const auto within = [&](std::string_view first, std::string_view last) {
    return first <= character && character <= last;
  };
  return character < " " || within("\x7f", "\u00a0") || within("\u2000", "\u200f") ||
         within("\u2028", "\u202f") || within("\u205f", "\u206f") || character == "\ufeff";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t size = size_of_characters(text, 1);
    const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
    if (size == 0 || is_unseen(character)) {
      for (const unsigned char byte : character) shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_characters = 48;
  const std::string_view start =
      text.substr(0, std::max(size_of_characters(text, most_characters), most_characters));
  return fmt::format("`{}{}`", printable(start), start.size() < text.size() ? "..." : "");
}

std::string about(Span value, std::string_view complaint) {
  return fmt::format("line {}: {} {}", value.line, excerpt(value.text), complaint);
}

void refuse(Span value, std::string_view complaint) { throw BadContent(about(value, complaint)); }

void refuse_as_no_number(Span value) {
  if (value.text.empty()) throw BadContent(fmt::format("line {} has an empty cell", value.line));
  const std::string start(value.text.substr(0, 100));
  // The last pattern is Unicode's block of currency symbols, from U+20A0.
  const std::regex currency(R"(\$|¢|£|¤|¥|฿|＄|￥|円|元|\xe2\x82[\xa0-\xbf])");
  if (std::smatch sign; std::regex_search(start, sign, currency)) {
    refuse(value, fmt::format("is not a number; remove the currency sign {}", sign.str()));
  }
  if (start[0] == '#')
    refuse(value,
           "is not a number, but a cell that a spreadsheet could not show; a comment starts with "
           "`# `");
  if (start.find(',') != std::string::npos) refuse(value, "is not a number, as 1234.5 is");
  const bool may_be_title = value.line == 1;
  refuse(value, may_be_title ? "is not a number; if this line is a title, start it with #"
                             : "is not a number");
}

void refuse_as_ambiguous(Span value, char separator) {
  if (separator == '.')
    refuse(value,
           "is ambiguous: the point may be a thousands mark; if it is, delete it, and if not, give "
           "--type f64");
  refuse(value, fmt::format("is ambiguous: the {} thousands mark; write numbers as 1234.5, and put "
                            "a comma and a space between keys",
                            separator == ',' ? "comma may be a decimal or" : "space may be a"));
}

void refuse_as_unnamed(std::string_view name, std::size_t line,
                       const std::vector<std::string_view>& names) {
  std::string list;
  for (const auto cell : names) list += (list.empty() ? "" : ", ") + excerpt(cell);
  throw BadContent(fmt::format("no column is named {}; line {} has {}", excerpt(name), line, list));
}

void require_utf8(std::string_view bytes) {
  // The library counts in an int, so a large file goes a piece at a time.
  constexpr std::size_t piece = 1 << 20;
  std::size_t valid = 0;
  while (const std::size_t size = size_of_characters(bytes.substr(valid), piece)) valid += size;
  valid = std::min(valid, bytes.find('\0'));
  if (valid == bytes.size()) return;

  std::size_t line = 1;
  for (std::size_t at = 0; at < valid; ++at) {
    if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) ++line;
  }
  throw BadContent(fmt::format("not UTF-8 text: line {} holds the byte {}; save it as UTF-8", line,
                               excerpt(bytes.substr(valid, 1))));
}

}  // namespace hipladder
