// What the checker and the hipcheck tool agree on.
#pragma once

#include <array>
#include <cstdlib>
#include <string_view>

namespace hipladder::checker {

enum class Kind {
  race,
  bounds,
  unwritten,
  divergence,
  memory,
  leak,
  launch,
  wave_size,
  sync,
  mask,
  queue,
  order
};

inline constexpr std::array<std::string_view, 12> kind_names = {
    "race",   "bounds",    "unwritten", "divergence", "memory", "leak",
    "launch", "wave-size", "sync",      "mask",       "queue",  "order"};

constexpr std::string_view name_of(Kind kind) { return kind_names[static_cast<int>(kind)]; }

/// The kinds not to report, separated by commas.
inline constexpr const char* ignore_variable = "HIPCHECK_IGNORE";
/// Asks for the profile, if set to 1.
inline constexpr const char* profile_variable = "HIPCHECK_PROFILE";
/// The seconds after which a kernel is stopped, from the program's start.
inline constexpr const char* timeout_variable = "HIPCHECK_TIMEOUT";
/// The number of blocks in each launch whose loads are checked, if not all.
inline constexpr const char* sample_variable = "HIPCHECK_SAMPLE";
/// Runs the last block, wave and lane first, if set to 1.
inline constexpr const char* reverse_variable = "HIPCHECK_REVERSE";
/// A barrier or a wait to pass straight through, as FILE:LINE, which shows whether it is needed.
inline constexpr const char* skip_variable = "HIPCHECK_SKIP_BARRIER";
/// A file that takes the reports, as a JSON object on each line, in place of standard error.
inline constexpr const char* report_variable = "HIPCHECK_REPORT";

/// Zero if it is not set.
inline double number_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? std::strtod(value, nullptr) : 0;
}

}  // namespace hipladder::checker
