#include "platforms/cpu/hipcc-cpu/build.hpp"

#include <unistd.h>

#include <cstdlib>

#include "platforms/cpu/hipcc-cpu/settings.hpp"
#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "platforms/cpu/hipcc-cpu/unsupported.hpp"

namespace hipladder::hipcc {
namespace {

namespace fs = std::filesystem;
using Language = Request::Input::Language;
using std::to_string;

/// The build tree and an installed one are laid out alike, and either may be moved.
fs::path installed(const fs::path& from_prefix) {
  fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / from_prefix;
  if (!fs::exists(path)) {
    throw Error(ExitCode::runtime_failure,
                path.string() + " is missing; install hipladder again, with the whole of its tree");
  }
  return path;
}

/// The passes load into no other release than the one that they were built for.
Words clang() { return {access(clang_path, X_OK) == 0 ? clang_path : clang_name}; }

/// Without them, each fused multiply-add is a call of the C library.
bool can_use_fma([[maybe_unused]] const Words& flags) {
#ifdef __x86_64__
  const auto names_processor = [](auto& flag) {
    return starts_with_any(flag, {"-march", "--target", "-target"});
  };
  return std::none_of(flags.begin(), flags.end(), names_processor) &&
         __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

/// Such as "a.hip:3".
std::string place_of(const std::string& message) {
  std::string place =
      message.substr(0, std::min(message.find(": error: "), message.find(": warning: ")));
  place.erase(0, place.rfind('\n') + 1);
  return place.substr(0, place.rfind(':'));
}

class Builder {
 public:
  explicit Builder(const Request& request) : request_(request) {}

  Built run() {
    Words parts;
    for (const auto& [word, language] : request_.inputs)
      parts.push_back(language == Language::none ? word : compile(word, language, parts.size()));
    if (!request_.stop.empty()) return built_;

    const std::string output = request_.output.empty() ? "a.out" : request_.output;
    if (request_.is_relocatable) parts.insert(parts.begin(), link_device_code(parts));
    if (request_.makes_archive) return archive(parts, output), built_;
    const fs::path runtime =
        installed(fs::path(library_folder) /
                  (request_.is_checked ? "libhipladder_checker.a" : "libhipladder_cpu_runtime.a"));
    require(compiler_of(request_) + request_.flags + parts +
            Words{runtime, "-o", output, "-ldl", "-pthread"} +
            (request_.is_checked ? split(check_link_flags, ';') : Words{}));
    return built_;
  }

 private:
  /// Returns the file that it has made.
  std::string compile(const std::string& file, Language language, std::size_t number) {
    std::string target = request_.output;
    if (request_.stop.empty()) target = temporary(to_string(number) + ".o");
    if (target.empty() && is_one_of(request_.stop, {"-c", "-S"}))
      target = fs::path(file).filename().replace_extension(request_.stop == "-c" ? ".o" : ".s");
    finish_ = Words{request_.stop.empty() ? "-c" : request_.stop} +
              (target.empty() ? Words{} : Words{"-o", target});
    name_dependencies(file, request_.stop.empty() ? request_.output : target);

    const Words plain = includes_ + request_.preprocessor_flags + request_.macro_flags + finish_;
    if (language != Language::hip) {
      require(compiler_of(request_) + plain +
              (language == Language::c ? request_.flags + Words{"-xc", file}
                                       : plain_flags() + Words{"-xc++", file}));
      return target;
    }

    const Words headers = headers_of(file);
    const auto includes = [&](const char* part) {
      const std::string own = runtime_headers_.string() + part;
      return std::any_of(headers.begin(), headers.end(),
                         [&](auto& header) { return starts_with(header, own); });
    };
    const bool is_cuda = fs::path(file).extension() == ".cu" && !includes("/hip/");
    // A file that does not ask for the kernel language may have its own float3 or min.
    if (!is_one_of(fs::path(file).extension().string(), {".hip", ".cu"}) &&
        !request_.is_relocatable &&
        !includes(request_.gpus.empty() ? "/hip/hip_runtime.h" : "/hip/")) {
      if (attempt({compiler_of(request_) + plain + plain_flags() +
                   Words{"-D__HIPCC__", "-xc++", file}}))
        return target;
    }
    built_.has_cuda |= is_cuda;
    compile_hip(file, is_cuda);
    return target;
  }

  /// Refuses the headers of an installed ROCm or CUDA, which are for a GPU.
  Words headers_of(const std::string& file) {
    hipcc::run({hip_command(false) + request_.preprocessor_flags + request_.macro_flags +
                    Words{"--cuda-host-only", "-DHIPLADDER_SURVEY", "-M", "-MG", "-H", "-o",
                          "/dev/null", file},
                {},
                {},
                temporary("headers")});
    Words headers;
    for (const std::string& line : split(read_file(temporary("headers")), '\n')) {
      if (starts_with(line, ".")) headers.push_back(line.substr(line.find(' ') + 1));
    }
    Words foreign = foreign_headers_in(headers);
    if (!foreign.empty()) throw BuildFailure{"", std::move(foreign)};
    return headers;
  }

  void compile_hip(const std::string& file, bool is_cuda) {
    std::vector<Gpu> gpus = request_.gpus;
    if (gpus.empty() && !is_cuda) gpus.push_back(default_gpu(64));
    if (request_.gpus.empty() && !request_.has_one_pass) gpus.push_back(default_gpu(32));
    if (is_one_of(request_.stop, {"-E", "-M", "-MM"})) gpus.clear();

    // Names in the two passes agree only if they have the same identifier.
    const std::size_t identifier = std::hash<std::string>()(fs::absolute(file).string() +
                                                            request_.output + request_.late_macros);
    const Words common = hip_command(is_cuda) +
                         Words{"-cuid=" + to_string(identifier), "-include",
                               is_cuda ? "cuda_runtime.h" : "hip/hip_runtime.h", "-include",
                               write("macros.h", request_.late_macros)} +
                         request_.preprocessor_flags + Words{file};

    Words options;
    std::vector<Words> passes;
    for (const Gpu& gpu : gpus) {
      passes.push_back(common + device_flags(gpu, is_cuda));
      options.push_back("device=" + gpu.name + ":" +
                        to_string(request_.has_one_pass ? 0 : gpu.wave_size) + ":" +
                        temporary(gpu.name).string());
    }
    run_device_passes(passes);
    if (request_.stop == "-fsyntax-only" && !gpus.empty()) options.clear();

    if (request_.is_relocatable) options.emplace_back("rdc");
    const int host_wave_size = request_.has_one_device            ? request_.gpus[0].wave_size
                               : is_cuda && request_.gpus.empty() ? 32
                                                                  : 64;
    require(common + host_flags(options) + wave_macros(host_wave_size) + finish_);
    forget_temporary_dependency();
  }

  Words device_flags(const Gpu& gpu, bool is_cuda) const {
    Words flags{"--cuda-device-only",
                "--offload-arch=" + gpu.name,
                "-fno-builtin-printf",
                "-fno-stack-protector",
                "-Xclang",
                "-disable-llvm-passes",
                "-Xclang",
                "-disable-lifetime-markers"};
    if (is_cuda) flags.emplace_back("-D__CUDA_ARCH__=700");
    if (request_.has_one_pass) flags.emplace_back("-DHIPLADDER_RUN_TIME_WARP_SIZE");
    // The checker finds loops that never end, and counts loads as they are after unrolling.
    if (request_.is_checked) flags = flags + Words{"-fno-finite-loops", "-funroll-loops"};
    return flags + wave_macros(gpu.wave_size) +
           (request_.stop == "-fsyntax-only"
                ? Words{request_.stop}
                : Words{"-emit-llvm", "-c", "-o", temporary(gpu.name)});
  }

  void run_device_passes(const std::vector<Words>& passes) {
    std::string strict_errors;
    if (request_.notes_refusals) {
      std::vector<Words> strict = passes;
      for (Words& words : strict) words.emplace_back("-DHIPLADDER_RUN_TIME_WARP_SIZE");
      if (attempt(strict)) return;
      if (!contains(errors_, "warpSize")) fail();
      strict_errors = errors_;
    }
    if (!attempt(passes)) fail();
    if (strict_errors.empty() || contains(place_of(strict_errors), "include/rocprim/")) return;
    built_.notes.push_back(
        place_of(strict_errors) +
        ": ROCm 7 refuses warpSize where a constant is needed; size arrays for 64 lanes");
  }

  /// `options` are the plugin's, and say what device code to add.
  Words host_flags(Words options) const {
    const std::string plugin = installed(fs::path(library_folder) / "hipladder/passes.so");
    options.push_back("library=" +
                      installed(fs::path(library_folder) / "hipladder/device_library.bc").string());
    if (request_.is_checked) options.emplace_back("check");
    if (request_.has_one_device) options.emplace_back("one-device");
    if (can_use_fma(request_.flags))
      options.emplace_back("features=,+avx2,+fma,+f16c,+bmi2,+popcnt");
    Words flags{"--cuda-host-only", "-fplugin=" + plugin, "-fpass-plugin=" + plugin,
                "-DHIPLADDER_HOST_PASS"};
    for (const std::string& option : options)
      flags = flags + Words{"-mllvm", "-hipladder-" + option};
    return flags;
  }

  /// Gathers the device code of -fgpu-rdc from objects and archives, and lowers it as one.
  std::string link_device_code(const Words& parts) {
    Words folders;
    for (const std::string& part : parts) {
      if (starts_with(part, "-L")) folders.push_back(part.substr(2));
    }
    Words options;
    for (const std::string& part : parts) {
      Words files{part};
      for (const fs::path folder : starts_with(part, "-l") ? folders : Words{})
        files.push_back(folder / ("lib" + part.substr(2) + ".a"));
      const auto found = std::find_if(files.begin(), files.end(),
                                      [](auto& file) { return fs::is_regular_file(file); });
      if (found == files.end() || contains(fs::path(*found).filename().string(), ".so")) continue;
      const std::string option = "link=" + fs::canonical(*found).string();
      if (std::count(options.begin(), options.end(), option) == 0) options.push_back(option);
    }
    std::string object = temporary("device.o");
    require(hip_command(false) + host_flags(options) +
            Words{"-fno-gpu-rdc", "-fPIC", "-c",
                  write("device.hip", "#include <hip/cpu/host_function.hpp>\n"), "-o", object});
    return object;
  }

  void archive(Words objects, const std::string& output) {
    objects.erase(std::remove_if(objects.begin(), objects.end(),
                                 [](auto& word) { return starts_with(word, "-"); }),
                  objects.end());
    if (request_.is_relocatable) {  // Its device code is complete, and no concern of the program's.
      const std::string whole = temporary("library.o");
      require(Words{"ld", "-r", "-o", whole} + objects);
      require({"objcopy", "-L", "hipladder_linked_bundle", "-R", ".hipladder_ir", whole});
      objects = {whole};
    }
    fs::remove(output);
    require(Words{"ar", "rcs", fs::absolute(output)} + objects);
  }

  /// hipcc optimises unless told not to, and kernels often load one type through a pointer to
  /// another.
  Words flags_for(bool is_clang) const {
    Words flags =
        Words{request_.standard, "-O2", "-fno-strict-aliasing", "-pthread"} + request_.flags;
    if (is_clang)
      flags = flags + Words{"-Qunused-arguments", "-Wno-unknown-warning-option",
                            "-Wno-ignored-optimization-argument"};
    if (request_.is_checked)
      flags = flags + split(is_clang ? check_clang_flags : check_gcc_flags, ';');
    return flags;
  }

  Words plain_flags() const {
    if (request_.compiler.empty()) return flags_for(true);
    hipcc::run({request_.compiler + Words{"--version"}, {}, temporary("version"), {}});
    const bool is_clang = contains(read_file(temporary("version")), "clang");
    Words flags = flags_for(is_clang);
    // A GCC has one target, and no flag to name it.
    const auto is_foreign = [&](auto& flag) { return !is_clang && starts_with(flag, "--target="); };
    flags.erase(std::remove_if(flags.begin(), flags.end(), is_foreign), flags.end());
    return flags;
  }

  Words hip_command(bool is_cuda) const {
    // Link-time optimisation would leave clang's IR for a linker that may be GCC's.
    return clang() +
           Words{"-xhip",
                 "-nogpuinc",
                 "-nogpulib",
                 "--hip-version=6.4.0",
                 "--rocm-path=/nonexistent",
                 "--no-offload-new-driver",
                 "--system-header-prefix=hip/",
                 "-Wno-option-ignored",
                 "-fno-discard-value-names"} +
           includes_ + flags_for(true) +
           Words{"-fno-lto", request_.is_relocatable ? "-fgpu-rdc" : "-fno-gpu-rdc"} +
           (is_cuda
                ? Words{"-U__HIPCC__", "-U__HIP_PLATFORM_AMD__", "-D__CUDACC__", "-DHIPLADDER_CUDA"}
                : Words{});
  }

  /// Later releases of clang have dropped these, and rocPRIM reads them.
  static Words wave_macros(int wave_size) {
    Words flags;
    for (const std::string macro : {"__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"})
      flags = flags + Words{"-U" + macro, "-D" + macro + "=" + to_string(wave_size)};
    return flags + Words{"-Wno-deprecated-pragma"};
  }

  /// The compiler would name the file of dependencies, and its target, after our temporary files.
  void name_dependencies(const std::string& file, std::string target) {
    const Words& given = request_.dependency_flags;
    finish_ = finish_ + given;
    const auto has = [&](const char* flag) {
      return std::any_of(given.begin(), given.end(),
                         [&](const auto& word) { return starts_with(word, flag); });
    };
    dependency_file_ = request_.dependency_file;
    if (!has("-MD") && !has("-MMD")) return;
    if (target.empty()) target = fs::path(file).filename().replace_extension(".o");
    if (!has("-MF"))
      finish_ = finish_ + Words{"-MF", dependency_file_ = fs::path(target).replace_extension(".d")};
    if (!has("-MT") && !has("-MQ")) finish_ = finish_ + Words{"-MQ", target};
  }

  void forget_temporary_dependency() const {
    if (!fs::is_regular_file(dependency_file_)) return;
    std::string rules = read_file(dependency_file_);
    const std::string name = temporary("macros.h");
    for (const std::string& mention : {name + ":", name}) {
      if (contains(rules, mention)) rules.erase(rules.find(mention), mention.size());
    }
    std::ofstream(dependency_file_) << rules;
  }

  Words includes() const {
    const char* const rocm = std::getenv("ROCM_PATH");
    return {"-D__HIP_PLATFORM_AMD__",
            "-I",
            runtime_headers_,
            "-I",
            cuda_headers_,
            "-idirafter",
            cuda_headers_.parent_path().parent_path(),
            "-idirafter",
            fs::path(rocm != nullptr ? rocm : "/opt/rocm") / "include",
            "-idirafter",
            fs::path(rocm != nullptr ? rocm : "/opt/rocm") / "core/include"};
  }

  fs::path temporary(const std::string& name) const { return folder_.path() / name; }

  fs::path write(const std::string& name, const std::string& text) const {
    if (!(std::ofstream(temporary(name)) << text << std::flush))
      throw Error(ExitCode::runtime_failure, "cannot write " + temporary(name).string());
    return temporary(name);
  }

  /// Runs them side by side. It keeps their warnings, or the errors of the first that fails.
  bool attempt(const std::vector<Words>& lines) {
    std::vector<Command> commands;
    commands.reserve(lines.size());
    // In English, because the errors are searched for HIP's names.
    for (const Words& words : lines)
      commands.push_back(
          {words, {{"LC_ALL", "C"}}, {}, temporary("errors" + to_string(commands.size()))});
    const std::vector<Ending> endings = run_together(commands);
    for (std::size_t i = 0; i < commands.size(); ++i) {
      errors_ = read_file(commands[i].errors);
      if (!endings[i].succeeded()) return false;
    }
    for (const Command& command : commands) {
      std::string text = read_file(command.errors);
      if (contains(text, " generated when compiling for "))
        text.erase(text.rfind('\n', text.size() - 2) + 1);
      if (!contains(built_.warnings, text)) add_warnings(text);
    }
    return true;
  }

  void add_warnings(const std::string& text) {
    built_.warnings += text;
    for (const std::string& line : split(text, '\n')) {
      const std::size_t start = line.find("warning: ROCm ");
      if (start == std::string::npos) continue;
      const std::string words = line.substr(start + sizeof "warning:");
      built_.notes.push_back(place_of(line) + ": " + words.substr(0, words.rfind(" [-W")));
    }
  }

  void require(const Words& words) {
    if (!attempt({words})) fail();
  }

  [[noreturn]] void fail() const { throw BuildFailure{errors_, missing_hip_names(errors_)}; }

  const Request& request_;
  const TemporaryFolder folder_;
  // In the build tree it is a link, which a compiler would resolve in some paths and not in others.
  const fs::path runtime_headers_ = fs::canonical(installed(fs::path(header_folder) / "cpu"));
  const fs::path cuda_headers_ = installed(fs::path(header_folder) / "cuda");
  const Words includes_ = includes();
  Built built_;
  std::string errors_;

  // Of the file in hand.
  Words finish_;
  std::string dependency_file_;
};

}  // namespace

std::string BuildFailure::blame(std::string_view tool) const {
  std::string names;
  for (const std::string& name : unsupported) names += (names.empty() ? "" : ", ") + name;
  if (names.empty()) return "";
  return std::string(tool) +
         ": unless misspelt, these are HIP features that are not supported: " + names + "\n";
}

Words compiler_of(const Request& request) {
  return request.compiler.empty() ? clang() : request.compiler;
}

Built build(const Request& request) { return Builder(request).run(); }

}  // namespace hipladder::hipcc
