#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hipladder::hipcheck {

struct Options {
  std::vector<std::string> files;
  std::vector<std::string> preprocessor_flags;
  std::string late_macros;  ///< The -D and -U that could upset our own headers, as directives.
  std::vector<std::string> link_flags;
  std::vector<std::string> program_arguments;
  std::string standard = "-std=gnu++17";
  std::string compiler;
  std::vector<std::string> ignored_kinds;
  bool json = false;
  bool profile = false;
};

/// Nothing if it has printed the help or the version. Throws Error.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace hipladder::hipcheck
