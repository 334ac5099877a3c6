#include "tools/kernel_info/compiler.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <map>

namespace hipladder::kernel_info {

std::map<std::string_view, std::string_view> scripts();  // Embedded by CMake.

namespace {

namespace fs = std::filesystem;
using hipcc::contains;
using hipcc::split;
using hipcc::operator+;  // NOLINT(misc-unused-using-decls): clang-tidy misses an operator's uses.

/// The first line of `text` that has `part`, or nothing.
std::string line_with(const std::string& text, std::string_view part) {
  for (const std::string& line : split(text, '\n')) {
    if (contains(line, part)) return line;
  }
  return {};
}

std::string find_compiler(const std::string& other_rocm) {
  const char* const path = std::getenv("PATH");
  const Words rocm = other_rocm.empty() ? Words{} : Words{other_rocm + "/bin"};
  for (const fs::path folder : rocm + split(path != nullptr ? path : "", ':')) {
    for (const char* name : {"hipcc", "amdclang++"}) {
      if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
    }
  }
  throw Error(
      ExitCode::runtime_failure,
      "found no hipcc or amdclang++. AMD's compiler needs no GPU, and ./run kernel_info installs "
      "it. If you have ROCm, set ROCM_PATH to its folder, or give --compiler");
}

/// Clang keeps its own headers in PREFIX/lib/clang/VERSION, and LLVM's tools are in PREFIX/bin.
fs::path tools_in(const std::string& plan) {
  const Words quoted = split(line_with(plan, "\"-resource-dir\""), '"');
  const auto flag = std::find(quoted.begin(), quoted.end(), "-resource-dir");
  if (quoted.end() - flag <= 2) return {};
  return (fs::path(flag[2]) / "../../../bin").lexically_normal();
}

/// The checkout that holds the source or this program, or else the headers installed with it.
Words project_includes(const fs::path& source) {
  const fs::path program = fs::read_symlink("/proc/self/exe");
  std::error_code unreadable;
  for (const fs::path& start : {fs::canonical(source), program}) {
    for (fs::path top = start.parent_path(); top.has_relative_path(); top = top.parent_path()) {
      if (fs::exists(top / "kernels/include/hipladder", unreadable))
        return {"-I" + top.string(), "-I" + (top / "kernels/include").string()};
    }
  }
  return {"-idirafter", program.parent_path().parent_path() / "include"};
}

}  // namespace

Compiler::Compiler(const Options& options) : options_(options), program_(options.compiler) {
  if (program_.empty()) {
    const std::string script(scripts().at("other_rocm.sh"));
    program_ = find_compiler(line_with(output_of({"/usr/bin/env", "bash", "-c", script}), "/"));
  }
  const std::string plan = plan_for("gfx90a", {"-nogpulib", "-nogpuinc"});
  version_ = line_with(plan, "clang version");
  version_ = version_.substr(0, version_.find(" ("));
  tools_ = tools_in(plan);
  if (version_.empty()) {
    throw Error(ExitCode::runtime_failure,
                fmt::format("{} does not answer as AMD's hipcc does:\n{}", program_, plan));
  }
}

std::string Compiler::output_of(const Words& words) {
  hipcc::Command command;
  command.words = words;
  command.errors = folder_.path() / "output";
  command.output_to_errors = true;
  hipcc::run(command);
  return hipcc::read_file(command.errors);
}

std::string Compiler::plan_for(const std::string& gpu, const Words& flags) {
  return output_of(Words{program_, "-###", "--offload-arch=" + gpu} + flags +
                   Words{"-x", "hip", "-c", "/dev/null"});
}

const std::string& Compiler::chosen_gpu() {
  if (!gpu_.empty()) return gpu_;
  std::string objection;
  for (const std::string& gpu :
       options_.gpu.empty() ? Words{"gfx942", "gfx90a"} : Words{options_.gpu}) {
    // An error that does not name the GPU is about a flag, and compiling will show it.
    const std::string error = line_with(plan_for(gpu, options_.compiler_flags), "error: ");
    if (!contains(error, gpu)) return gpu_ = gpu;
    objection =
        fmt::format("{} ({}) cannot compile for {}. Check the name, or use a newer ROCm.\n{}",
                    program_, version_, gpu, error);
  }
  throw Error(ExitCode::bad_input, objection);
}

std::string Compiler::compile(const fs::path& source) {
  const fs::path object = folder_.path() / "compiled.hsaco";
  fs::remove(object);
  hipcc::Command command;
  // A compiler would read its flags from a file whose name starts with @.
  const fs::path file = source.native()[0] == '@' ? "." / source : source;
  command.words =
      Words{program_,
            "-O3",
            "-std=c++17",
            "-gline-tables-only",
            "-Wno-unused-command-line-argument",
            "--offload-arch=" + chosen_gpu()} +
      options_.compiler_flags + project_includes(source) +
      Words{"--cuda-device-only", "--no-gpu-bundle-output", "-x", "hip", "-c", file, "-o", object};
  command.output_to_errors = true;
  if (!hipcc::run(command).succeeded() || !fs::exists(object)) {
    throw Error(ExitCode::bad_input,
                fmt::format("{} did not compile for {}", source.string(), chosen_gpu()));
  }
  return hipcc::read_file(object);
}

std::string Compiler::inspect(const std::string& tool, const std::string& code_object,
                              const Words& arguments) {
  const fs::path program = tools_ / tool;
  if (access(program.c_str(), X_OK) != 0) {
    throw Error(
        ExitCode::runtime_failure,
        fmt::format("--asm needs the compiler's own {}, and there is none", program.string()));
  }
  const fs::path object = folder_.path() / "inspected.hsaco";
  const fs::path list = folder_.path() / "arguments";  // They may be too many for a command line.
  std::ofstream(object, std::ios::binary) << code_object;
  std::ofstream words(list);
  for (const std::string& word : arguments) words << word << '\n';
  words.close();

  hipcc::Command command;
  const std::string prefix = tool == "llvm-symbolizer" ? "--obj=" : "";
  command.words = {program, prefix + object.string(), "@" + list.string()};
  command.output = folder_.path() / "output";
  if (!words || !hipcc::run(command).succeeded()) {
    throw Error(ExitCode::runtime_failure, program.string() + " could not read the code object");
  }
  return hipcc::read_file(command.output);
}

}  // namespace hipladder::kernel_info
