// hipcc's command line.
#pragma once

#include "platforms/cpu/hipcc-cpu/gpus.hpp"
#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {

struct Request {
  /// A source file or, with no language, something for the linker.
  struct Input {
    enum class Language { none, c, plain_cpp, hip };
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

  Words compiler;  ///< For plain C++, and for linking. Empty, it is clang.
  bool is_checked = false;
  bool is_relocatable = false;
  bool makes_archive = false;
  bool makes_code_object = false;
  std::string code_object_version;  ///< Empty, it is clang's default.
  bool links_hsa = false;

  std::vector<Gpu> gpus;  ///< At most one of each wave size. Empty, the defaults.
  bool has_one_device = false;
  bool has_one_pass = false;    ///< gfx942's serves both default devices.
  bool notes_refusals = false;  ///< Those of ROCm 7, which may take a further pass.
};

/// Throws a bad_input Error.
Request parse_request(const Words& command_line);

/// Throws a bad_input Error if `output`, the value of `flag`, is an input or is named like a
/// source.
void protect_sources(const Request& request, const std::string& flag, const std::string& output);

/// Whether the flag's value is the next word.
bool takes_value(std::string_view flag);

/// Throws a bad_input Error that lists them, if there is no such GPU.
Gpu gpu_named(std::string_view name);

}  // namespace hipladder::hipcc
