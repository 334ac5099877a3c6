// hipcc's command line.
#pragma once

#include "tools/hipcc-cpu/gpus.hpp"
#include "tools/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {

struct Request {
  /// A source file or, with no language, something for the linker.
  struct Input {
    enum class Language { none, c, hip };
    std::string word;
    Language language = Language::none;
  };

  std::vector<Input> inputs;
  std::string output;
  std::string dependency_file;
  std::string stop;  ///< -E, -fsyntax-only, -S or -c. Empty, it links.

  Words preprocessor_flags;
  std::string late_macros;  ///< The -D and -U that could upset our own headers, as directives.
  Words macro_flags;        ///< The same, as they came.
  Words dependency_flags;
  Words flags;  ///< For every step.
  std::string standard = "-std=gnu++17";

  Words compiler;  ///< Empty, the one that built this program.
  bool is_checked = false;
  bool checks_rules = false;  ///< HIP's, for host and device code.
  const Gpu* gpu = nullptr;
  /// For a file that cannot do without a GPU or a wave size.
  const Gpu* gpu_if_needed = gpus.data();
  bool gives_cuda_32_lanes = true;
};

/// Throws a bad_input Error.
Request parse_request(const Words& command_line);

/// Throws a bad_input Error if `output`, the value of `flag`, is an input or is named like a
/// source.
void protect_sources(const Request& request, const std::string& flag, const std::string& output);

/// Whether the flag's value is the next word.
bool takes_value(std::string_view flag);

/// Throws a bad_input Error that lists them, if there is no such GPU.
const Gpu& gpu_named(std::string_view name);

}  // namespace hipladder::hipcc
