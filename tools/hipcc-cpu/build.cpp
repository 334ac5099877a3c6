#include "tools/hipcc-cpu/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>

#include "platforms/check/flags.hpp"
#include "tools/hipcc-cpu/rewrite.hpp"
#include "tools/hipcc-cpu/rules.hpp"
#include "tools/hipcc-cpu/subprocess.hpp"
#include "tools/hipcc-cpu/unsupported.hpp"

namespace hipladder::hipcc {
namespace {

namespace fs = std::filesystem;
using Language = Request::Input::Language;

/// The build tree and an installed one are laid out alike, and either may be moved.
fs::path installed(const fs::path& from_prefix) {
  fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / from_prefix;
  if (!fs::exists(path)) {
    throw Error(ExitCode::runtime_failure,
                path.string() + " is missing; install hipladder again, with the whole of its tree");
  }
  return path;
}

/// The newest on the PATH, since only those from 15 on have _Float16. Empty if there is none.
Words find_clang() {
  const char* const path = std::getenv("PATH");
  for (int version = 30; version >= 14; --version) {
    for (const fs::path folder : split(path != nullptr ? path : "", ':')) {
      const fs::path clang =
          folder / (version > 14 ? fmt::format("clang++-{}", version) : "clang++");
      if (access(clang.c_str(), X_OK) == 0) return {clang};
    }
  }
  return {};
}

Words macros_of(const Gpu& gpu) {
  return {fmt::format("-D__{}__", gpu.name),
          fmt::format("-D__GFX{}__", gpu.generation),
          fmt::format("-D__amdgcn_processor__=\"{}\"", gpu.name),
          "-D__AMDGCN__",
          "-D__AMDGPU__",
          fmt::format("-DHIPLADDER_GPU=0x{}", gpu.name.substr(3))};
}

std::string rewrite(std::string text, bool is_checked) {
  // clang leaves the macros in these unexpanded, and unrolling only slows the build.
  for (const std::string_view pragma :
       {"\n#pragma unroll", "\n#pragma nounroll", "\n#pragma clang loop"}) {
    for (std::size_t at = 0; (at = text.find(pragma, at)) != std::string::npos;) {
      ++at;
      text.erase(at, text.find('\n', at) - at);
    }
  }
  Source source(text);
  const std::vector<DeviceFunction> functions = find_device_functions(source);
  rewrite_syntax(source, functions);
  mark_positions(source, functions);
  if (is_checked) {
    prepare_for_checker(source);
    watch_ballots(source, functions);
    watch_locals(source, functions);
    watch_vector_pointers(source, functions);
  }
  return source.edited();
}

/// Such as "a.hip:3".
std::string place_of_first_error(const std::string& diagnostics) {
  std::string place = diagnostics.substr(0, diagnostics.find(": error: "));
  place.erase(0, place.rfind('\n') + 1);
  return place.substr(0, place.rfind(':'));
}

class Builder {
 public:
  explicit Builder(const Request& request) : request_(request) {}

  Built run() {
    Words link;
    for (const auto& [word, language] : request_.inputs) {
      link.push_back(language == Language::none ? word : compile(word, language, link.size()));
    }
    if (!request_.stop.empty()) return built_;

    const fs::path library =
        fs::path(HIPCC_LIBRARIES) /
        (request_.is_checked ? "libhipladder_checker.a" : "libhipladder_cpu_runtime.a");
    use_compiler(compiler_of(request_));
    require(request_.flags + link +
            Words{installed(library), "-o", request_.output.empty() ? "a.out" : request_.output} +
            (request_.is_checked ? split(checker::link_flags, ';')
                                 : Words{"-lboost_context", "-ldl", "-pthread"}));
    return built_;
  }

 private:
  /// Returns the file that it has made.
  std::string compile(const std::string& file, Language language, std::size_t number) {
    std::string target = request_.output;
    if (request_.stop.empty()) target = folder_.path() / fmt::format("{}.o", number);
    if (target.empty() && is_one_of(request_.stop, {"-c", "-S"})) {
      target = fs::path(file).filename().replace_extension(request_.stop == "-c" ? ".o" : ".s");
    }
    finish_ = Words{request_.stop.empty() ? "-c" : request_.stop} +
              (target.empty() ? Words{} : Words{"-o", target});
    name_dependencies(file, request_.stop.empty() ? request_.output : target);
    use_compiler(compiler_of(request_));

    const Words search = includes_ + request_.preprocessor_flags + request_.macro_flags;
    if (language == Language::c) {
      require(request_.flags + search + dependencies_ + Words{"-xc", file} + finish_);
      return target;
    }
    invoke(flags_ + search +
           Words{"-E", "-DHIPLADDER_SURVEY", "-DHIPLADDER_KEEP_KEYWORDS", "-xc++", file, "-o",
                 preprocessed_});
    Survey found = survey(file, read_preprocessed(), runtime_headers_);
    if (found.needs_clang && !is_clang_) {
      if (find_clang().empty())
        throw Error(ExitCode::bad_input,
                    "rocPRIM, hipCUB and ext_vector_type need clang++; install it");
      use_compiler(find_clang());
    }
    // Even a file with no kernel may count on what HIP's header brings, as it does under hipcc.
    if (found.is_host_only &&
        attempt(flags_ + search + dependencies_ + Words{"-xc++", file} + finish_))
      return target;
    const std::string host_errors = read_file(errors_);

    try {
      compile_hip(file, found);
    } catch (const BuildFailure& failure) {
      if (found.is_host_only && failure.unsupported.empty()) throw BuildFailure{host_errors, {}};
      // Until ROCm 7, warpSize was a constant.
      if (found.needs_wave_size || found.is_cuda ||
          (!contains(failure.diagnostics, "constant") &&
           !contains(failure.diagnostics, "variable length"))) {
        throw;
      }
      found.needs_wave_size = true;
      compile_hip(file, found);
      built_.notes.push_back(
          place_of_first_error(failure.diagnostics) +
          ": ROCm 7 refuses warpSize where a constant is needed; size arrays for 64 lanes");
    }
    if (request_.checks_rules) check_rules(file, found);
    return target;
  }

  void check_rules(const std::string& file, const Survey& found) {
    const Words clang = find_clang();
    if (clang.empty()) {
      built_.rules_unchecked = "there is no clang++";
      return;
    }
    const std::string header =
        rules_header(runtime_headers_, read_file(preprocessed_), found.is_cuda);
    const Ending ending =
        hipcc::run({clang + rules_flags() + Words{request_.standard} + includes_ + setting_ +
                        Words{"-include", write("rules.h", header)} + request_.preprocessor_flags +
                        Words{"-include", write("macros.h", request_.late_macros), file},
                    {},
                    {},
                    errors_});
    const Ruling ruling = read_ruling(read_file(errors_), runtime_headers_);
    if (!ruling.errors.empty()) throw BuildFailure{ruling.errors, {}, true};
    if (!ruling.is_whole || ending.signal != 0)
      built_.rules_unchecked = "clang++ could not read " + file;
    built_.notes = built_.notes + ruling.notes;
  }

  /// Rewriting follows preprocessing, so that it reaches into the user's headers and macros.
  void compile_hip(const std::string& file, const Survey& found) {
    const bool takes_any_gpu = request_.gpu == nullptr && found.needs_wave_size;
    const Gpu* const gpu = request_.gpu != nullptr || found.uses_rocprim
                               ? (takes_any_gpu ? request_.gpu_if_needed : request_.gpu)
                               : nullptr;
    const int wave_size = gpu != nullptr  ? gpu->wave_size
                          : takes_any_gpu ? request_.gpu_if_needed->wave_size
                                          : 0;
    built_.used_gpu_if_needed |= takes_any_gpu;
    built_.has_cuda |= found.is_cuda;

    setting_ = gpu != nullptr ? macros_of(*gpu) : Words{};
    for (const char* macro : {"__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"}) {
      if (wave_size != 0) setting_.push_back(fmt::format("-D{}={}", macro, wave_size));
    }
    if (found.is_cuda)
      setting_ = setting_ +
                 Words{"-U__HIPCC__", "-U__HIP_PLATFORM_AMD__", "-D__CUDACC__", "-DHIPLADDER_CUDA"};
    const fs::path first = found.is_cuda        ? cuda_headers_ / "cuda_runtime.h"
                           : found.uses_rocprim ? runtime_headers_ / "hip/cpu/rocprim_settings.hpp"
                                                : runtime_headers_ / "hip/hip_runtime.h";
    const Words preprocess =
        flags_ + includes_ + setting_ + Words{"-include", first} + request_.preprocessor_flags;
    if (is_one_of(request_.stop, {"-E", "-M", "-MM"})) {
      return require(preprocess + request_.macro_flags + dependencies_ + Words{"-xc++", file} +
                     finish_);
    }
    // The run below would list a temporary file among them.
    if (!dependencies_.empty())
      invoke(preprocess + request_.macro_flags + dependencies_ +
             Words{"-E", "-xc++", file, "-o", preprocessed_});

    const bool is_whole = attempt(
        preprocess + Words{"-include", write("macros.h", request_.late_macros),
                           "-DHIPLADDER_KEEP_KEYWORDS", "-E", "-xc++", file, "-o", preprocessed_});
    const std::string text = read_preprocessed();
    if (!is_whole) fail();

    std::string rewritten = rewrite(text, request_.is_checked);
    const int only_wave_size =
        wave_size == 0 && found.is_cuda && request_.gives_cuda_32_lanes ? 32 : wave_size;
    if (only_wave_size != 0) {
      rewritten += fmt::format(
          "\n[[gnu::constructor(101)]] static void hipladder_choose_device() {{ "
          "::hipladder::cpu::keep_only_device({}, \"{}\"); }}\n",
          only_wave_size, gpu != nullptr ? gpu->name : "");
    }
    // The compiler no longer sees what came from a macro, or the comments, and would warn of that.
    require(flags_ +
            Words{"-Wno-pedantic", "-Wno-parentheses", "-Wno-implicit-fallthrough",
                  "-Wno-unused-value", "-Wno-psabi", "-undef", "-include",
                  runtime_headers_ / "hip/cpu/keywords.hpp", "-xc++",
                  write(fs::path(file).filename(), rewritten)} +
            finish_);
  }

  /// Refuses the headers of an installed ROCm or CUDA, which are for a GPU.
  std::string read_preprocessed() const {
    std::string text = read_file(preprocessed_);
    Words headers = foreign_headers_in(files_in(text, runtime_headers_));
    if (!headers.empty()) throw BuildFailure{"", std::move(headers)};
    return text;
  }

  /// The compiler would name the file of dependencies, and its target, after our temporary files.
  void name_dependencies(const std::string& file, std::string target) {
    dependencies_ = request_.dependency_flags;
    const auto has = [&](const char* flag) {
      return std::any_of(dependencies_.begin(), dependencies_.end(),
                         [&](const auto& word) { return starts_with(word, flag); });
    };
    if (!has("-MD") && !has("-MMD")) return;
    if (target.empty()) target = fs::path(file).filename().replace_extension(".o");
    if (!has("-MF"))
      dependencies_ = dependencies_ + Words{"-MF", fs::path(target).replace_extension(".d")};
    if (!has("-MT") && !has("-MQ")) dependencies_ = dependencies_ + Words{"-MQ", target};
  }

  void use_compiler(const Words& compiler) {
    if (compiler == compiler_) return;
    compiler_ = compiler;
    const fs::path version = folder_.path() / "version";
    hipcc::run({compiler_ + Words{"--version"}, {}, version, errors_});
    const std::string banner = read_file(version);
    is_clang_ = contains(banner, "clang");
    // hipcc optimises unless told not to, and kernels often load one type through a pointer to
    // another.
    flags_ = Words{request_.standard, "-O2", "-fno-strict-aliasing", "-fstack-clash-protection",
                   "-pthread"} +
             request_.flags;
    if (is_clang_)
      flags_ = flags_ +
               Words{"-Qunused-arguments", "-Wno-gnu-line-marker", "-Wno-unknown-warning-option"};
    if (request_.is_checked)
      flags_ = flags_ + split(is_clang_ ? checker::clang_flags : checker::gcc_flags, ';') +
               Words{"-DHIPLADDER_CHECK"};
    // Otherwise it takes an array at the end of a struct to have any length.
    if (request_.is_checked && clang_release(banner) >= 16)
      flags_.emplace_back("-fstrict-flex-arrays=1");
  }

  /// Zero for any other compiler.
  static long clang_release(const std::string& banner) {
    constexpr std::string_view words = "clang version ";
    const std::size_t at = banner.find(words);
    return at == std::string::npos ? 0 : std::strtol(&banner[at + words.size()], nullptr, 10);
  }

  Words includes() const {
    const char* const rocm = std::getenv("ROCM_PATH");
    return {"-D__HIPCC__", "-D__HIP_PLATFORM_AMD__",
            "-I",          runtime_headers_,
            "-I",          cuda_headers_,
            "-idirafter",  cuda_headers_.parent_path().parent_path(),
            "-idirafter",  fs::path(rocm != nullptr ? rocm : "/opt/rocm") / "include",
            "-idirafter",  fs::path(rocm != nullptr ? rocm : "/opt/rocm") / "core/include"};
  }

  fs::path write(const std::string& name, const std::string& text) const {
    fs::path path = folder_.path() / "written" / name;
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path) << text << std::flush))
      throw Error(ExitCode::runtime_failure, "cannot write " + path.string());
    return path;
  }

  bool invoke(const Words& arguments) const {
    // In English, because the errors are searched for HIP's names.
    return hipcc::run({compiler_ + arguments, {{"LC_ALL", "C"}}, {}, errors_}).succeeded();
  }

  /// The same, for a step whose warnings the user should see.
  bool attempt(const Words& arguments) {
    const bool succeeded = invoke(arguments);
    if (succeeded) built_.warnings += read_file(errors_);
    return succeeded;
  }

  void require(const Words& arguments) {
    if (!attempt(arguments)) fail();
  }

  [[noreturn]] void fail() const {
    const std::string diagnostics = read_file(errors_);
    throw BuildFailure{diagnostics, missing_hip_names(diagnostics)};
  }

  const Request& request_;
  const TemporaryFolder folder_;
  const std::string errors_ = folder_.path() / "errors";
  const std::string preprocessed_ = folder_.path() / "preprocessed.ii";
  // In the build tree it is a link, which g++ would resolve in some paths and not in others.
  const fs::path runtime_headers_ = fs::canonical(installed(HIPCC_HEADERS "/cpu"));
  const fs::path cuda_headers_ = installed(HIPCC_HEADERS "/cuda");
  const Words includes_ = includes();
  Built built_;

  // Of the file in hand.
  Words compiler_;
  bool is_clang_ = false;
  Words flags_;
  Words setting_;  ///< The macros for its GPU and its language.
  Words dependencies_;
  Words finish_;
};

}  // namespace

std::string BuildFailure::blame(std::string_view tool) const {
  if (unsupported.empty()) return "";
  return fmt::format("{}: unless misspelt, these are HIP features that are not supported: {}\n",
                     tool, fmt::join(unsupported, ", "));
}

Words compiler_of(const Request& request) {
  if (!request.compiler.empty()) return request.compiler;
  return {access(HIPCC_COMPILER, X_OK) == 0 ? HIPCC_COMPILER : "c++"};
}

Built build(const Request& request) { return Builder(request).run(); }

}  // namespace hipladder::hipcc
