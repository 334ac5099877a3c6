#pragma once

#include <string_view>

namespace hipladder::text {

enum class NumberFault { none, not_a_number, not_whole, out_of_range };

/// Reads all of `field`. A float is rounded to nearest, but never to zero or infinity. An integer
/// may be spelled like a float, as 3.0 or 1e3, if it is exactly whole.
template <typename Key>
NumberFault parse_number(std::string_view field, Key& key);

/// Whether `field` is a number, of whatever size.
bool is_number(std::string_view field);

/// Whether `field` is only digits, after any sign.
bool is_integer(std::string_view field);

/// Whether `field` is an integer, and `key`, which was read from it, is a different one.
bool is_rounded_integer(std::string_view field, double key);

/// Whether `word` could be one number with a decimal comma or with commas as thousands marks.
bool is_number_with_commas(std::string_view word);

/// Whether `field` could be an integer with points as thousands marks.
bool is_integer_with_points(std::string_view field);

/// Whether `text` could be one number with spaces as thousands marks.
bool is_number_with_spaces(std::string_view text);

}  // namespace hipladder::text
