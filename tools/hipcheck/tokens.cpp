#include "tools/hipcheck/tokens.hpp"

#include <cctype>
#include <string>

#include "tools/hipcheck/text.hpp"

namespace hipladder::hipcheck {
namespace {

bool is_word_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127;
}

std::size_t length_through(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

std::size_t quoted_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

std::size_t word_length(std::string_view text) {
  const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
  std::size_t length = 1;
  while (length < text.size() &&
         (is_word_character(text[length]) || (is_number && text[length] == '\''))) {
    ++length;
  }
  const std::string_view rest = text.substr(length);
  if (starts_with(rest, "\"") &&
      is_one_of(text.substr(0, length), {"R", "LR", "uR", "UR", "u8R"})) {
    const std::string delimiter(rest.substr(1, rest.find('(') - 1));
    return length + length_through(rest, ")" + delimiter + "\"");
  }
  return length;
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return length_through(text, "\n");
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (is_word_character(text[0])) return word_length(text);
  return starts_with(text, "::") || starts_with(text, "->") ? 2 : 1;
}

}  // namespace

std::vector<std::string_view> tokenize(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    if (token[0] != '#' && std::isspace(static_cast<unsigned char>(token[0])) == 0)
      tokens.push_back(token);
    source.remove_prefix(token.size());
  }
  return tokens;
}

bool is_word(std::string_view token) { return !token.empty() && is_word_character(token[0]); }

}  // namespace hipladder::hipcheck
