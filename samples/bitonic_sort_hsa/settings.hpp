#pragma once

#include <optional>
#include <string>

#include "common/command_line.hpp"
#include "common/sorting/sort_options.hpp"

namespace hipladder::bitonic_hsa {

/// The sample's own flags.
struct Settings {
  SortOptions sort;
  std::optional<std::string> code_object;
  std::optional<std::string> kernel;

  void add_flags(CommandLine& line) {
    sort.add_flags(line);
    line.add_text("--code-object", "FILE", code_object, "Load this in place of the built-in code");
    line.add_text("--kernel", "NAME", kernel,
                  "The kernel to launch (default: stage_pass, or the only one)");
  }
};

}  // namespace hipladder::bitonic_hsa
