// The sample as a library, for its own `main` and for the tools that run it. Its namespace cannot
// be top_k, which is the library's function.
#pragma once

#include <cstddef>
#include <optional>

#include "common/command_line.hpp"
#include "common/options.hpp"
#include "common/report.hpp"
#include "common/sorting/row_options.hpp"

namespace hipladder::selection {

/// The sample's own flags.
struct Settings {
  RowOptions rows;
  std::optional<std::size_t> k;

  Settings() { rows.sort.increasing = false; }

  void add_flags(CommandLine& line);

  /// The k for rows of `length` keys. Throws Error if it is past their end.
  [[nodiscard]] std::size_t k_for(std::size_t length) const;
};

Ladder ladder();

/// Loads the rows, and runs the chosen rungs on them. Throws Error.
Report run(const Options& options, const Settings& settings);

}  // namespace hipladder::selection
