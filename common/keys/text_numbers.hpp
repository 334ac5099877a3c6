#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

namespace hipladder::text {

enum class NumberFault { none, not_a_number, not_whole, out_of_range };

inline bool consume(std::string_view& text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

inline std::string_view take_digits(std::string_view& text) {
  const std::string_view start = text;
  while (!text.empty() && is_digit(text[0])) text.remove_prefix(1);
  return start.substr(0, start.size() - text.size());
}

inline bool take_sign(std::string_view& text) {  // True for a minus.
  return !consume(text, "+") && (consume(text, "-") || consume(text, "\u2212"));
}

template <typename Number>
NumberFault parse_magnitude(std::string_view text, Number& number) {
  if (text.empty() || text.front() == '-') return NumberFault::not_a_number;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (end != text.data() + text.size()) return NumberFault::not_a_number;
  return error == std::errc{} ? NumberFault::none : NumberFault::out_of_range;
}

/// Moves the decimal point by hand, because a double would round the digits past 2^53.
inline NumberFault parse_decimal(std::string_view text, std::uint64_t& magnitude) {
  std::string digits(take_digits(text));
  auto point = static_cast<std::int64_t>(digits.size());
  if (consume(text, ".")) digits += take_digits(text);
  if (digits.empty()) return NumberFault::not_whole;  // inf or nan
  if (consume(text, "e") || consume(text, "E")) {
    const std::int64_t sign = take_sign(text) ? -1 : 1;
    std::uint32_t exponent = UINT32_MAX;  // Kept if it overflows.
    parse_magnitude(text, exponent);
    point += sign * exponent;
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  const std::int64_t zeros = digits.empty() ? 1 : point - static_cast<std::int64_t>(digits.size());
  if (zeros < 0) return NumberFault::not_whole;
  return parse_magnitude(digits.append(zeros < 20 ? zeros : 20, '0'), magnitude);
}

inline bool is_number(std::string_view field) {
  double number = 0;
  take_sign(field);
  return parse_magnitude(field, number) != NumberFault::not_a_number;
}

inline bool is_integer(std::string_view field) {
  take_sign(field);
  return !take_digits(field).empty() && field.empty();
}

/// A float is rounded, but never to zero or infinity. An integer may be spelled as 3.0 or 1e3.
template <typename Key>
NumberFault parse_number(const std::string_view field, Key& key) {
  std::string_view text = field;
  const bool negative = take_sign(text);
  std::conditional_t<std::is_integral_v<Key>, std::uint64_t, Key> magnitude = 0;
  NumberFault fault = parse_magnitude(text, magnitude);
  if constexpr (std::is_integral_v<Key>) {
    using Limits = std::numeric_limits<Key>;
    const std::uint64_t most = negative ? 0 - std::uint64_t(Limits::min()) : Limits::max();
    if (fault != NumberFault::none && is_number(field)) fault = parse_decimal(text, magnitude);
    if (fault == NumberFault::none && magnitude > most) fault = NumberFault::out_of_range;
  }
  key = static_cast<Key>(negative ? -magnitude : magnitude);
  return fault;
}

}  // namespace hipladder::text
