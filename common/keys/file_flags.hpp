#pragma once

#include <optional>
#include <string>

#include "common/command_line.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"

namespace hipladder {

/// --input and --output, each a path or "-".
struct FileFlags {
  std::optional<std::string> input;
  std::optional<std::string> output;

  /// An output that cannot be written, or that is the input, is refused as it is parsed.
  void add_flags(CommandLine& line, const std::string& input_help, const std::string& output_help);
};

/// --output, for a result that is drawn as a `picture`, such as ".svg", or else saved as ".npy".
/// A name with another ending is refused.
void add_picture_or_array(CommandLine& line, std::optional<std::string>& output,
                          const std::string& picture, const std::string& help);

/// Whether there is an `output`, and every rung has passed. Makes way for it on standard output.
bool is_due(const std::optional<std::string>& output, Report& report, Progress& progress);

}  // namespace hipladder
