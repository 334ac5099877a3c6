#include "platforms/cpu/hipcc-cpu/request.hpp"

#include <iomanip>

#include "platforms/host/error.hpp"
#include "platforms/host/overwriting.hpp"

namespace hipladder::hipcc {
namespace {

using Language = Request::Input::Language;

/// They concern AMD's back end, its tools or its libraries.
bool is_only_for_gpus(std::string_view flag) {
  return starts_with_any(flag, {"--offload-", "--no-offload-", "--cuda-", "--hip-", "--rocm-",
                                "--gpu-bundle", "--no-gpu-bundle", "-Rpass", "-arch="}) ||
         is_one_of(flag, {"-mno-wavefrontsize64", "-mcumode", "-mno-cumode", "-mllvm", "-lamdhip64",
                          "-lcudart", "-lhiprtc"});
}

void add_gpus(const std::string& targets, Request& request) {
  for (const std::string& target : split(targets, ',')) {
    const Gpu gpu = gpu_of(target);
    const auto is_alike = [&](const Gpu& other) { return other.wave_size == gpu.wave_size; };
    if (starts_with(target, "gfx") && !request.has_one_device &&
        std::none_of(request.gpus.begin(), request.gpus.end(), is_alike)) {
      request.gpus.push_back(gpu);
    }
  }
}

Language language_of(const std::filesystem::path& file, const std::string& named) {
  if (named == "c") return Language::c;
  if (!is_one_of(named, {"", "none"})) return named == "c++" ? Language::plain_cpp : Language::hip;
  if (file.extension() == ".c") return Language::c;
  return is_one_of(file.extension().string(), {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c++", ".C"})
             ? Language::hip
             : Language::none;
}

void add_macro(const std::string& flag, const std::string& macro, Request& request) {
  // Reserved names, NDEBUG and HIP's own are meant for the headers.
  if (starts_with_any(macro, {"_", "NDEBUG", "HIP", "ROCPRIM"})) {
    return request.preprocessor_flags.push_back(flag + macro);
  }
  request.macro_flags.push_back(flag + macro);
  const std::size_t equals = macro.find('=');
  const std::string name = macro.substr(0, equals);
  const std::string value = equals == std::string::npos ? "1" : macro.substr(equals + 1);
  request.late_macros += flag == "-U"
                             ? "#undef " + name + "\n"
                             : "#define " + name + " " + value.substr(0, value.find('\n')) + "\n\n";
}

void set_standard(const std::string& flag, Request& request) {
  // The runtime's headers need C++17.
  if (contains(flag, "++") && !is_one_of(flag.substr(flag.size() - 2), {"98", "03", "11", "14"}))
    request.standard = flag;
}

/// `words` is a flag, and its value if that stood apart.
std::string value_of(const Words& words, std::size_t flag_size) {
  return words.size() > 1 ? words[1] : words[0].substr(flag_size);
}

void add_dependency_flag(const Words& words, Request& request) {
  request.dependency_flags = request.dependency_flags + words;
  if (starts_with(words[0], "-MF")) request.dependency_file = value_of(words, 3);
}

/// False for a flag that a C++ compiler knows too.
bool add_hip_flag(const Words& words, Request& request) {
  const std::string& flag = words[0];
  if (flag == "--gpu" || starts_with(flag, "--gpu=")) {
    request.gpus = {gpu_named(value_of(words, sizeof "--gpu"))};
    request.has_one_device = true;
  } else if (flag == "--compiler" || starts_with(flag, "--compiler=")) {
    request.compiler = {value_of(words, sizeof "--compiler")};
  } else if (flag == "--check") {
    request.is_checked = true;
  } else if (flag == "--one-device-pass") {
    request.has_one_pass = true;
  } else if (is_one_of(flag, {"--genco", "--cuda-device-only", "--offload-device-only"})) {
    request.makes_code_object = true;
  } else if (starts_with(flag, "-mcode-object-version=")) {
    request.code_object_version = flag.substr(flag.find('=') + 1);
  } else if (starts_with(flag, "-l") && value_of(words, 2) == "hsa-runtime64") {
    request.links_hsa = true;
  } else if (flag == "--emit-static-lib") {
    request.makes_archive = true;
  } else if (is_one_of(flag, {"-fgpu-rdc", "-fno-gpu-rdc"})) {
    request.is_relocatable = flag == "-fgpu-rdc";
  } else if (starts_with_any(flag, {"--offload-arch", "--amdgpu-target="})) {
    add_gpus(value_of(words, flag.find('=') + 1), request);
  } else if (is_one_of(flag, {"-mwavefrontsize64", "-fgpu-flush-denormals-to-zero",
                              "-fgpu-default-stream=per-thread"})) {
    refuse(flag + " changes what a program does, and is not supported");
  } else {
    return is_only_for_gpus(flag);
  }
  return true;
}

void add_flag(const Words& words, Request& request, std::string& language) {
  if (add_hip_flag(words, request)) return;
  const std::string& flag = words[0];
  if (is_one_of(flag, {"-E", "-M", "-MM", "-fsyntax-only", "-S", "-c"})) {
    if (request.stop.empty() || flag != "-c") request.stop = flag;
  } else if (starts_with(flag, "-o")) {
    request.output = value_of(words, 2);
  } else if (starts_with(flag, "-x")) {
    language = value_of(words, 2);
  } else if (starts_with(flag, "-std=")) {
    set_standard(flag, request);
  } else if (starts_with_any(flag, {"-D", "-U"})) {
    add_macro(flag.substr(0, 2), value_of(words, 2), request);
  } else if (starts_with(flag, "-M")) {
    add_dependency_flag(words, request);
  } else if (starts_with_any(flag, {"-I", "-include", "-isystem", "-iquote", "-idirafter",
                                    "-imacros", "-Wp,"})) {
    request.preprocessor_flags = request.preprocessor_flags + words;
  } else if (starts_with_any(flag, {"-l", "-L"})) {
    request.inputs.push_back({flag.substr(0, 2) + value_of(words, 2)});
  } else if (starts_with_any(flag, {"-Wl,", "-Xlinker", "-shared", "-static", "-rdynamic"})) {
    for (const std::string& word : words) request.inputs.push_back({word});
  } else {
    request.flags = request.flags + words;
  }
}

/// As for a compiler, @file stands for the words in that file, if there is one.
Words with_response_files(const Words& command_line) {
  Words words;
  for (const std::string& word : command_line) {
    std::ifstream file(starts_with(word, "@") ? word.substr(1) : "");
    if (!file) words.push_back(word);
    for (std::string inner; file >> std::quoted(inner);) words.push_back(inner);
  }
  return words;
}

}  // namespace

bool takes_value(std::string_view flag) {
  return is_one_of(flag, {"-o",
                          "-x",
                          "-D",
                          "-U",
                          "-I",
                          "-L",
                          "-l",
                          "-include",
                          "-isystem",
                          "-iquote",
                          "-idirafter",
                          "-imacros",
                          "-isysroot",
                          "-MF",
                          "-MT",
                          "-MQ",
                          "-Xlinker",
                          "-Xclang",
                          "-Xassembler",
                          "-Xpreprocessor",
                          "-Xarch_device",
                          "-Xarch_host",
                          "-target",
                          "-mllvm",
                          "-z",
                          "--param",
                          "--offload-arch",
                          "--gpu",
                          "--compiler"});
}

Gpu gpu_named(std::string_view name) {
  if (std::count(gpu_names.begin(), gpu_names.end(), name) != 0) return gpu_of(name);
  std::string names;
  for (const std::string_view known : gpu_names)
    names.append(names.empty() ? "" : "|").append(known);
  refuse("--gpu: expected " + names + ", not '" + std::string(name) + "'");
}

void protect_sources(const Request& request, const std::string& flag, const std::string& output) {
  for (const Request::Input& input : request.inputs) refuse_to_overwrite(input.word, flag, output);

  // It may be a header that they include, or a source that stands where a name was forgotten.
  const std::string extension = std::filesystem::path(output).extension();
  const bool writes_source = request.stop == "-E" && flag == "-o";
  if (!writes_source && (language_of(output, "") != Language::none ||
                         is_one_of(extension, {".h", ".hpp", ".hh", ".hxx", ".cuh", ".inl"}))) {
    refuse(flag + " would overwrite " + output +
           ", which is named like a source; name another file");
  }
}

Request parse_request(const Words& command_line) {
  const Words words = with_response_files(command_line);
  Request request;
  std::string language;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (starts_with(std::filesystem::path(*word).filename().string(), "libhsa-runtime64.")) {
      request.links_hsa = true;  // As CMake names it, after find_package(hsa-runtime64).
    } else if (!starts_with(*word, "-")) {
      request.inputs.push_back({*word, language_of(*word, language)});
    } else if (!takes_value(*word)) {
      add_flag({*word}, request, language);
    } else if (++word != words.end()) {
      add_flag({word[-1], *word}, request, language);
    } else {
      throw Error(ExitCode::bad_input, word[-1] + " needs a value");
    }
  }
  request.makes_code_object &= is_one_of(request.stop, {"", "-c"});
  if (request.makes_code_object) {
    const auto is_source = [](auto& input) { return input.language != Language::none; };
    if (std::count_if(request.inputs.begin(), request.inputs.end(), is_source) != 1 ||
        request.is_relocatable) {
      refuse("a code object is made from one source file, and without -fgpu-rdc");
    }
    request.stop = "-c";
  }
  request.has_one_pass &= request.gpus.empty() && !request.makes_code_object;
  return request;
}

}  // namespace hipladder::hipcc
