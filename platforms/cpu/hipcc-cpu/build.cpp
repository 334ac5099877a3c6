#include "platforms/cpu/hipcc-cpu/build.hpp"

#include <optional>
#include <regex>

#include "platforms/cpu/hipcc-cpu/code_object.hpp"
#include "platforms/cpu/hipcc-cpu/commands.hpp"
#include "platforms/cpu/hipcc-cpu/unsupported.hpp"

namespace hipladder::hipcc {
namespace {

namespace fs = std::filesystem;
using Language = Request::Input::Language;
using std::to_string;

class Builder : Steps {
 public:
  explicit Builder(const Request& request) : request_(request) {}

  Built run() {
    Words parts;
    for (const auto& [word, language] : request_.inputs)
      parts.push_back(language == Language::none ? word : compile(word, language, parts.size()));
    if (request_.stop.empty()) link(parts);

    built_.warnings = warnings;
    for (const std::string& line : split(warnings, '\n')) {
      const std::size_t start = line.find("warning: ROCm ");
      if (start == std::string::npos) continue;
      const std::string words = line.substr(start + sizeof "warning:");
      built_.notes.push_back(place_of(line) + ": " + words.substr(0, words.rfind(" [-W")));
    }
    return built_;
  }

 private:
  /// Returns the file that it has made.
  std::string compile(const std::string& file, Language language, std::size_t number) {
    std::string target = request_.output;
    if (request_.stop.empty()) target = temporary(to_string(number) + ".o");
    if (target.empty() && is_one_of(request_.stop, {"-c", "-S"}))
      target = fs::path(file).filename().replace_extension(request_.makes_code_object ? ".hsaco"
                                                           : request_.stop == "-c"    ? ".o"
                                                                                      : ".s");
    finish_ = Words{request_.stop.empty() ? "-c" : request_.stop} +
              (target.empty() ? Words{} : Words{"-o", target});
    name_dependencies(file, request_.stop.empty() ? request_.output : target);
    finish_ = finish_ + dependency_flags_;

    const Words plain =
        include_flags() + request_.preprocessor_flags + request_.macro_flags + finish_;
    if (language != Language::hip && !request_.makes_code_object) {
      require(compiler_of(request_) + plain +
              (language == Language::c ? request_.flags + Words{"-xc", file}
                                       : plain_flags() + Words{"-xc++", file}));
      return target;
    }

    const Words headers = headers_of(file);
    const auto includes = [&](const char* part) {
      const std::string own = runtime_headers().string() + part;
      return std::any_of(headers.begin(), headers.end(),
                         [&](auto& header) { return starts_with(header, own); });
    };
    const bool is_cuda = fs::path(file).extension() == ".cu" && !includes("/hip/");
    const bool has_hsa = std::any_of(headers.begin(), headers.end(), [](auto& header) {
      return fs::path(header).filename() == "hsa.h";
    });
    built_.has_hsa |= has_hsa;
    built_.has_hip |= includes("/hip/");
    // A file that does not ask for the kernel language may have its own float3 or min. One that
    // uses a runtime has to tell it of the GPUs that were named.
    const bool names_gpus = !request_.gpus.empty() && (has_hsa || includes("/hip/"));
    if (!is_one_of(fs::path(file).extension().string(), {".hip", ".cu"}) &&
        !request_.is_relocatable && !request_.makes_code_object && !names_gpus &&
        !includes("/hip/hip_runtime.h")) {
      if (attempt({compiler_of(request_) + plain + plain_flags() +
                   Words{"-D__HIPCC__", "-xc++", file}}))
        return target;
    }
    built_.has_cuda |= is_cuda;
    compile_hip(file, headers, is_cuda, target);
    return target;
  }

  /// Refuses the headers of an installed ROCm or CUDA, which are for a GPU.
  Words headers_of(const std::string& file) {
    hipcc::run({hip_command(request_, false) + request_.preprocessor_flags + request_.macro_flags +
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

  void compile_hip(const std::string& file, const Words& headers, bool is_cuda,
                   const std::string& target) {
    std::vector<Gpu> gpus = request_.gpus;
    if (gpus.empty() && !is_cuda) gpus.push_back(default_gpu(64));
    if (request_.gpus.empty() && !request_.has_one_pass) gpus.push_back(default_gpu(32));
    if (is_one_of(request_.stop, {"-E", "-M", "-MM"})) gpus.clear();

    // Names in the two passes agree only if they have the same identifier.
    const std::size_t identifier = std::hash<std::string>()(fs::absolute(file).string() +
                                                            request_.output + request_.late_macros);
    const Words source = Words{"-cuid=" + to_string(identifier), "-include",
                               is_cuda ? "cuda_runtime.h" : "hip/hip_runtime.h", "-include",
                               write("macros.h", request_.late_macros)} +
                         request_.preprocessor_flags + Words{file};
    if (request_.makes_code_object) {
      Request own = request_;
      own.dependency_flags = dependency_flags_;
      build_code_object(own, gpus, source, is_cuda, target, *this);
      return forget_temporary_dependency();
    }

    const Words common = hip_command(request_, is_cuda) + source;
    Words options;
    std::vector<Words> passes;
    for (const Gpu& gpu : gpus) {
      passes.push_back(common + device_flags(request_, gpu, is_cuda) +
                       (request_.stop == "-fsyntax-only"
                            ? Words{request_.stop}
                            : Words{"-emit-llvm", "-c", "-o", temporary(gpu.name)}));
      options.push_back(device_option({gpu.name, request_.has_one_pass ? 0 : gpu.wave_size},
                                      temporary(gpu.name)));
    }
    run_device_passes(passes);
    if (request_.stop == "-fsyntax-only" && !gpus.empty()) options.clear();

    if (request_.is_relocatable) options.emplace_back("rdc");
    const int host_wave_size = request_.has_one_device ? request_.gpus[0].wave_size
                               : is_cuda               ? 32
                                                       : 64;
    if (request_.notes_refusals && !is_cuda && request_.stop.empty() &&
        compile_variant(common + wave_macros(host_wave_size == 64 ? 32 : 64),
                        headers + Words{file}))
      options.push_back("variant=" + temporary("variant"));
    require(common + host_flags(request_, options) + wave_macros(host_wave_size) + finish_);
    forget_temporary_dependency();
  }

  /// The host's pass once more, with another wave size and the GPUs' macros that the user's files
  /// name. What differs depends on them. False if they name none, or cannot be compiled so.
  bool compile_variant(Words command, const Words& files) {
    static const std::regex names(R"(__(gfx\w+|GFX\d+)__|__AMDGCN_WAVEFRONT_SIZE|[^.>]\bwarpSize)");
    bool names_any = false;
    const std::string own = runtime_headers();
    for (const std::string& file : files) {
      const std::string path = fs::weakly_canonical(file);
      if (starts_with_any(path, {own, "/usr/", "/opt/rocm"})) continue;
      const std::string text = read_file(file);
      for (std::sregex_iterator name(text.begin(), text.end(), names), end; name != end; ++name) {
        names_any = true;
        if ((*name)[1].matched) command.push_back("-D" + name->str());
      }
    }
    return names_any && attempt({command + Words{"--cuda-host-only", "-DHIPLADDER_HOST_PASS", "-w",
                                                 "-Xclang", "-disable-llvm-passes", "-emit-llvm",
                                                 "-c", "-o", temporary("variant")}});
  }

  void run_device_passes(const std::vector<Words>& passes) {
    std::string strict_errors;
    if (request_.notes_refusals) {
      std::vector<Words> strict = passes;
      for (Words& words : strict) words.emplace_back("-DHIPLADDER_RUN_TIME_WARP_SIZE");
      if (attempt(strict)) return;
      if (!contains(errors, "warpSize")) fail();
      strict_errors = errors;
    }
    require_all(passes);
    if (strict_errors.empty() || contains(place_of(strict_errors), "include/rocprim/")) return;
    built_.notes.push_back(
        place_of(strict_errors) +
        ": ROCm 7 refuses warpSize where a constant is needed; size arrays for 64 lanes");
  }

  Words plain_flags() {
    if (!is_clang_ && !request_.compiler.empty()) {
      hipcc::run({request_.compiler + Words{"--version"}, {}, temporary("version"), {}});
      is_clang_ = contains(read_file(temporary("version")), "clang");
    }
    return cpp_flags(request_, is_clang_.value_or(true));
  }

  void link(Words parts) {
    const std::string output = request_.output.empty() ? "a.out" : request_.output;
    if (request_.is_relocatable) parts.insert(parts.begin(), link_device_code(parts));
    if (request_.makes_archive) return archive(parts, output);
    Request linked = request_;
    linked.links_hsa |= built_.has_hsa;
    require(compiler_of(request_) + request_.flags + parts + link_flags(linked) +
            Words{"-o", output});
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
    require(
        hip_command(request_, false) + host_flags(request_, options) +
        Words{"-fno-gpu-rdc", "-fPIC", "-c", write("device.hip", empty_host_source), "-o", object});
    return object;
  }

  void archive(Words objects, const std::string& output) {
    objects.erase(std::remove_if(objects.begin(), objects.end(),
                                 [](auto& word) { return starts_with(word, "-"); }),
                  objects.end());
    if (request_.is_relocatable) {  // Its device code is complete, and no concern of the program's.
      const std::string whole = temporary("library.o");
      require(Words{"ld", "-r", "-o", whole} + objects);
      require(Words{"objcopy", "-L", "hipladder_linked_bundle", "-R", ".hipladder_ir", whole});
      objects = {whole};
    }
    fs::remove(output);
    require(Words{"ar", "rcs", fs::absolute(output)} + objects);
  }

  /// The compiler would name the file of dependencies, and its target, after our temporary files.
  void name_dependencies(const std::string& file, std::string target) {
    Words& flags = dependency_flags_ = request_.dependency_flags;
    const auto has = [&](const char* flag) {
      return std::any_of(flags.begin(), flags.end(),
                         [&](const auto& word) { return starts_with(word, flag); });
    };
    dependency_file_ = request_.dependency_file;
    if (!has("-MD") && !has("-MMD")) return;
    if (target.empty()) target = fs::path(file).filename().replace_extension(".o");
    if (!has("-MF"))
      flags = flags + Words{"-MF", dependency_file_ = fs::path(target).replace_extension(".d")};
    if (!has("-MT") && !has("-MQ")) flags = flags + Words{"-MQ", target};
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

  const Request& request_;
  Built built_;
  std::optional<bool> is_clang_;

  // Of the file in hand.
  Words finish_;
  Words dependency_flags_;
  std::string dependency_file_;
};

}  // namespace

Built build(const Request& request) { return Builder(request).run(); }

}  // namespace hipladder::hipcc
