#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace hipladder {

/// Such as "1 cycle" or "3,968 cycles". `plural` is for a noun that does not just take an s.
inline std::string counted(std::uint64_t number, std::string_view noun,
                           std::string_view plural = {}) {
  if (number != 1 && !plural.empty())
    return fmt::format("{} {}", fmt::group_digits(number), plural);
  return fmt::format("{} {}{}", fmt::group_digits(number), noun, number == 1 ? "" : "s");
}

}  // namespace hipladder
