// Where a submission is compiled and run: inside bubblewrap, or if it is trusted, as it is.
#pragma once

#include <filesystem>
#include <vector>

#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::grade {

class Sandbox {
 public:
  /// A submission's folder holds these. Inside, only the last two can be written.
  static constexpr const char* sources = "exercises";
  static constexpr const char* temporary = "tmp";
  static constexpr const char* records = "records";

  /// Throws Error if a sandbox is needed, and cannot be had.
  Sandbox(bool is_trusted, const std::vector<std::filesystem::path>& submissions);

  /// What goes before a command, to run it among the sources in `folder`.
  hipcc::Words prefix(const std::filesystem::path& folder) const;

  // As that command sees them:
  std::filesystem::path toolchain() const;
  std::filesystem::path inside(const std::filesystem::path& folder) const;

 private:
  void try_out() const;

  bool is_trusted_;
  hipcc::Words flags_;
};

}  // namespace hipladder::grade
