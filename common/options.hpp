#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/command_line.hpp"

namespace hipladder {

/// The name and the idea of each rung, as RungTable::ideas gives them.
using Ideas = std::vector<std::pair<std::string_view, std::string_view>>;

/// A paragraph for `--help`.
std::string describe_rungs(const Ideas& rungs);

/// The flags that every sample has.
struct Options {
  std::string variants = "all";
  unsigned device = 0;
  std::uint64_t seed = 16;
  std::optional<unsigned> repeat;  ///< Unset, a slow rung is run less often.
  bool json = false;
  bool list_devices = false;
  /// Told the rung before each of its runs. It may throw to stop the sample, or be empty.
  std::function<void(const std::string& rung)> before_run = {};

  void add_flags(CommandLine& line);

  /// The positions of the rungs that `variants` names, from the bottom up. Refuses a wrong name.
  [[nodiscard]] std::vector<std::size_t> choose(const Ideas& rungs) const;
};

}  // namespace hipladder
