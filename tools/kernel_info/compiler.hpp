// AMD's compiler, and the LLVM tools that come with it.
#pragma once

#include <filesystem>
#include <string>

#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "tools/kernel_info/options.hpp"

namespace hipladder::kernel_info {

class Compiler {
 public:
  /// Finds hipcc or amdclang++ as the build does. Throws Error if there is none.
  explicit Compiler(const Options& options);

  /// Such as "AMD clang version 19.0.0".
  [[nodiscard]] const std::string& version() const { return version_; }

  /// The code object of `source`, with line numbers. The compiler's messages go to standard error.
  /// Throws a bad_input Error if it does not know the GPU, or refuses the source.
  std::string compile(const std::filesystem::path& source);

  /// What one of LLVM's tools prints, given a file that holds `code_object` and then `arguments`.
  std::string inspect(const std::string& tool, const std::string& code_object,
                      const Words& arguments);

 private:
  /// What hipcc would do for `gpu`. It runs only the compiler's driver.
  std::string plan_for(const std::string& gpu, const Words& flags);
  std::string output_of(const Words& words);
  const std::string& chosen_gpu();

  const Options& options_;
  hipcc::TemporaryFolder folder_;
  std::string program_;
  std::string version_;
  std::string gpu_;
  std::filesystem::path tools_;
};

}  // namespace hipladder::kernel_info
