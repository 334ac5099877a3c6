#pragma once

#include <optional>

#include "platforms/cpu/hipcc-cpu/request.hpp"

namespace hipladder::hipcheck {

using namespace hipcc;

struct Options {
  Request build;
  Words program_arguments;
  Words ignored_kinds;
  bool json = false;
  bool profile = false;
  std::string page;
  int wave_size = 0;  ///< Zero for both.
  double timeout = 0;
  std::uint64_t sampled_blocks = 0;
  std::optional<std::uint64_t> most_bank_conflicts;
  std::optional<std::uint64_t> most_transactions;

  bool needs_counts() const { return profile || !page.empty(); }
};

/// Nothing if it has printed the help or the version. Throws Error.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace hipladder::hipcheck
