#pragma once

#include <regex.h>

#include <memory>
#include <optional>
#include <string>

#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::kernel_info {

using hipcc::Words;

/// A regular expression, as `grep -E` takes it. std::regex overflows its stack on long names.
class Pattern {
 public:
  /// Throws a bad_input Error.
  explicit Pattern(const std::string& text);

  [[nodiscard]] bool is_in(const std::string& name) const;

 private:
  std::shared_ptr<regex_t> compiled_;
};

/// What only a launch decides, and so no compiler knows.
struct Launch {
  std::optional<unsigned> block;
  unsigned dynamic_lds_bytes = 0;
};

struct Options {
  Words files;
  Words compiler_flags;
  std::string compiler;  ///< Empty: this machine's hipcc.
  std::string gpu;       ///< Empty: the default for a source, and all that a built file has.
  Launch launch;
  std::optional<Pattern> only;
  std::optional<Pattern> skip;
  std::optional<Pattern> may_spill_sgprs;
  bool json = false;
  bool assembly = false;
  bool check = false;
};

/// Nothing if it has printed the help or the version. Throws a bad_input Error.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace hipladder::kernel_info
