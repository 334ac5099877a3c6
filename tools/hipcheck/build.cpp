#include "tools/hipcheck/build.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iomanip>

#include "common/error.hpp"
#include "platforms/check/flags.hpp"
#include "tools/hipcheck/rewrite.hpp"
#include "tools/hipcheck/subprocess.hpp"
#include "tools/hipcheck/text.hpp"
#include "tools/hipcheck/unsupported.hpp"

namespace hipladder::hipcheck {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// The build tree and an installed one are laid out alike, and either may be moved.
fs::path installed(const char* relative_to_program) {
  fs::path path =
      (fs::read_symlink("/proc/self/exe").parent_path() / relative_to_program).lexically_normal();
  if (!fs::exists(path)) {
    throw Error(ExitCode::runtime_failure,
                path.string() + " is missing; install hipcheck again, with the whole of its tree");
  }
  return path;
}

Words choose_compiler(const Options& options) {
  if (!options.compiler.empty()) return {options.compiler};
  const char* const variable = std::getenv("CXX");
  if (variable != nullptr && access(variable, X_OK) == 0) return {variable};
  Words words = split(variable != nullptr ? variable : "", ' ');  // Such as "ccache g++".
  if (words.empty()) words = {access(HIPCHECK_COMPILER, X_OK) == 0 ? HIPCHECK_COMPILER : "c++"};
  return words;
}

struct NeedsWaveSize {};

/// An #if on a macro that is not defined leaves no trace, so this reads the files themselves.
bool asks_for_wave_size(const std::string& preprocessed, const fs::path& own_headers) {
  for (const std::string& line : split(preprocessed, '\n')) {
    // A marker for the first line of a file that is no system header.
    if (!starts_with(line, "# 1 \"") || contains(line.substr(line.rfind('"')), "3")) continue;
    std::string path;
    std::istringstream(line.substr(4)) >> std::quoted(path);
    if (!starts_with(path, own_headers.string()) &&
        contains(read_file(path), "__AMDGCN_WAVEFRONT_SIZE")) {
      return true;
    }
  }
  return false;
}

class Builder {
 public:
  Builder(const Options& options, fs::path folder)
      : options_(options), folder_(std::move(folder)), compiler_(choose_compiler(options)) {
    fs::create_directories(folder_ / "bin");
    invoke({"--version"});
    const bool is_clang = contains(read_file(output()), "clang");
    flags_ = split(is_clang ? checker::clang_flags : checker::gcc_flags, ';') +
             Words{options.standard, "-w", "-pthread"};
  }

  fs::path build(const Words& wave_size_flags) {
    Words objects;
    for (const std::string& file : options_.files) {
      objects.push_back(compile(file, std::to_string(objects.size()), wave_size_flags));
    }
    fs::path program = folder_ / "bin" / fs::path(options_.files.front()).stem();
    link(objects, program);
    return program;
  }

 private:
  /// Rewriting follows preprocessing, so that it reaches into the user's headers and macros.
  fs::path compile(const std::string& file, const std::string& stem, const Words& wave_size_flags) {
    const bool preprocessed = invoke(
        flags_ + wave_size_flags +
        Words{"-E", "-DHIPLADDER_CHECK", "-DHIPLADDER_CHECK_KEEP_KEYWORDS", "-D__HIPCC__",
              "-D__HIP_PLATFORM_AMD__", "-I" + headers_.string(), "-include",
              headers_ / "hip/hip_runtime.h", "-include", headers_ / "hip/cpu/chevrons.hpp"} +
        options_.preprocessor_flags + Words{"-include", write("macros.h", options_.late_macros)} +
        Words{"-I" + headers_.parent_path().parent_path().string(), "-xc++", file});
    const std::string source = read_file(output());
    if (Words headers = rocm_headers_in(source); !headers.empty())
      throw BuildFailure{"", std::move(headers)};
    if (wave_size_flags.empty() && asks_for_wave_size(source, headers_)) throw NeedsWaveSize{};
    if (!preprocessed) fail();

    const fs::path rewritten = write(stem + ".cpp", rewrite(source));
    fs::path object = folder_ / (stem + ".o");
    if (!invoke(flags_ + Words{"-undef", "-DHIPLADDER_CHECK", "-include",
                               headers_ / "hip/cpu/keywords.hpp", "-c", rewritten, "-o", object})) {
      fail();
    }
    return object;
  }

  void link(const Words& objects, const fs::path& program) {
    if (!invoke(objects + Words{installed(HIPCHECK_LIBRARY), "-o", program} + options_.link_flags +
                split(checker::link_flags, ';'))) {
      fail();
    }
  }

  fs::path output() const { return folder_ / "compiler.out"; }
  fs::path errors() const { return folder_ / "compiler.err"; }

  fs::path write(const std::string& name, const std::string& text) const {
    fs::path path = folder_ / name;
    if (!(std::ofstream(path) << text << std::flush)) {
      throw Error(ExitCode::runtime_failure, "cannot write " + path.string());
    }
    return path;
  }

  bool invoke(const Words& arguments) const {
    // In English, because the errors are searched for HIP's names.
    return run({compiler_ + arguments, {{"LC_ALL", "C"}}, output(), errors()}).succeeded();
  }

  [[noreturn]] void fail() const {
    const std::string diagnostics = read_file(errors());
    throw BuildFailure{diagnostics, missing_hip_names(diagnostics)};
  }

  const Options& options_;
  fs::path folder_;
  fs::path headers_ = installed(HIPCHECK_HEADERS);
  Words compiler_;
  Words flags_;
};

}  // namespace

std::map<int, fs::path> build_programs(const Options& options, const fs::path& folder) {
  try {
    const fs::path program = Builder(options, folder / "any").build({});
    return {{64, program}, {32, program}};
  } catch (const BuildFailure& failure) {
    // Until ROCm 7, warpSize was a constant.
    if (!contains(failure.diagnostics, "constant") &&
        !contains(failure.diagnostics, "variable length"))
      throw;
  } catch (const NeedsWaveSize&) {
  }
  std::map<int, fs::path> programs;
  for (const int wave_size : {64, 32}) {
    const std::string size = std::to_string(wave_size);
    programs[wave_size] =
        Builder(options, folder / size)
            .build({"-D__AMDGCN_WAVEFRONT_SIZE=" + size, "-D__AMDGCN_WAVEFRONT_SIZE__=" + size});
  }
  return programs;
}

}  // namespace hipladder::hipcheck
