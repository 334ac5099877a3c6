// Runs the steps of a build, and gathers what the compilers say.
#pragma once

#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {

struct BuildFailure {
  std::string diagnostics;
  Words unsupported;  ///< The HIP features to blame, if any.

  /// A line that names them, or nothing.
  [[nodiscard]] std::string blame(std::string_view tool) const;
};

/// Where a compiler's first message points, such as "a.hip:3".
std::string place_of(const std::string& message);

class Steps {
 public:
  /// Runs them side by side. It keeps their warnings, or the errors of the first that fails.
  bool attempt(const std::vector<Words>& lines);
  /// Throws BuildFailure if one of them fails.
  void require_all(const std::vector<Words>& lines);
  void require(const Words& line) { require_all({line}); }
  [[noreturn]] void fail() const;

  [[nodiscard]] std::string temporary(const std::string& name) const {
    return folder_.path() / name;
  }
  /// Makes a temporary file, and returns its path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const;

  std::string warnings;
  std::string errors;

 private:
  const TemporaryFolder folder_;
};

}  // namespace hipladder::hipcc
