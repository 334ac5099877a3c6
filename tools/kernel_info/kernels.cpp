#include "tools/kernel_info/kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <set>

#include "common/program.hpp"
#include "platforms/host/elf.hpp"

namespace hipladder::kernel_info {
namespace {

using CodeObjects = std::vector<hsa::CodeObject>;

std::string contents_of(const std::string& file) {
  if (access(file.c_str(), R_OK) != 0) {
    throw Error(ExitCode::bad_input, fmt::format("cannot read {}: {}", file, std::strerror(errno)));
  }
  if (!std::filesystem::is_regular_file(file)) {
    throw Error(ExitCode::bad_input, file + " is not a plain file; name a source or a program");
  }
  return hipcc::read_file(file);
}

bool is_built(std::string_view bytes) {
  return hipcc::starts_with_any(bytes, {ELFMAG, "!<arch>", "__CLANG_OFFLOAD_BUNDLE__", "CCOB"});
}

/// A program, a library or a bundle holds its code objects whole, each as an ELF file.
CodeObjects code_objects_in(const std::string& file, const std::string& bytes) {
  CodeObjects objects;
  for (std::size_t at = 0; (at = bytes.find(ELFMAG, at)) != std::string::npos; ++at) {
    const host::ElfFile elf{std::string_view(bytes).substr(at)};
    constexpr unsigned char hsa_abi = 64;
    if (elf.header.e_machine != EM_AMDGPU || elf.header.e_ident[EI_OSABI] != hsa_abi) continue;
    objects.emplace_back(file, bytes.substr(at, elf.size()));
  }
  return objects;
}

/// Keeps those for `gpu`, whatever features it leaves unnamed.
void keep_only(const std::string& gpu, CodeObjects& objects) {
  std::set<std::string> others;
  CodeObjects kept;
  for (const hsa::CodeObject& object : objects) {
    if (hipcc::starts_with(object.target + ":", gpu + ":") || object.runs_on(gpu)) {
      kept.push_back(object);
    } else {
      others.insert(object.target);
    }
  }
  if (kept.empty() && !others.empty()) {
    throw Error(ExitCode::bad_input, fmt::format("{} was built for {}, and not for {}",
                                                 objects[0].origin, fmt::join(others, ", "), gpu));
  }
  objects = kept;
}

std::vector<Kernel> chosen_kernels(const hsa::CodeObject& object, const Options& options) {
  std::vector<Kernel> kernels;
  for (const hsa::KernelMetadata& kernel : object.kernels) {
    if (options.only && !options.only->is_in(kernel.name)) continue;
    if (options.skip && options.skip->is_in(kernel.name)) continue;
    kernels.push_back({kernel,
                       object.origin,
                       object.target,
                       occupancy_of(kernel, object.target, options.launch),
                       {}});
  }
  return kernels;
}

void add_instructions(std::vector<Kernel>& kernels, const hsa::CodeObject& object,
                      Compiler& compiler) {
  Words symbols;
  for (const Kernel& kernel : kernels) symbols.push_back(kernel.mangled_name());
  auto functions = disassemble(compiler, object.bytes, symbols);
  for (Kernel& kernel : kernels) {
    kernel.instructions = std::move(functions[kernel.mangled_name()]);
    if (kernel.instructions.empty()) {
      throw Error(ExitCode::runtime_failure, "llvm-objdump found no code for " + kernel.name);
    }
    const bool has_scratch = kernel.resources.scratch_bytes > 0 || kernel.uses_dynamic_stack;
    for (Instruction& one : kernel.instructions) one.kind = kind_of(one.text, has_scratch);
  }
}

}  // namespace

Survey survey(const Options& options) {
  std::optional<Compiler> found;  // Built files need none, except for --asm.
  const auto compiler = [&]() -> Compiler& { return found ? *found : found.emplace(options); };
  Survey result;
  for (const std::string& file : options.files) {
    const std::string bytes = contents_of(file);
    CodeObjects objects;
    if (is_built(bytes)) {
      objects = code_objects_in(file, bytes);
      if (!options.gpu.empty()) keep_only(options.gpu, objects);
    } else {
      objects.emplace_back("the compiler's output for " + file, compiler().compile(file));
      objects[0].origin = file;
      result.compiler = compiler().version();
    }
    for (const hsa::CodeObject& object : objects) {
      if (object.is_for_cpu_device) {
        if (options.assembly)
          refuse(file + " is for the CPU device, and has no GPU's instructions; name its source");
        say("note: " + file + " is for the CPU device, so its counts leave out ROCm's libraries\n");
      }
      std::vector<Kernel> kernels = chosen_kernels(object, options);
      if (options.assembly && !kernels.empty()) add_instructions(kernels, object, compiler());
      std::move(kernels.begin(), kernels.end(), std::back_inserter(result.kernels));
    }
  }
  if (result.compiler.empty() && !options.compiler_flags.empty()) {
    throw Error(ExitCode::bad_input,
                fmt::format("{} is not a flag of kernel_info, and there is no source to compile",
                            options.compiler_flags[0]));
  }
  return result;
}

Words faults_of(const hsa::KernelMetadata& kernel, const Options& options) {
  Words faults;
  const auto limit = [&](unsigned amount, unsigned most, std::string_view what) {
    if (amount > most) faults.push_back(fmt::format("{} {}", amount, what));
  };
  const hsa::Resources& used = kernel.resources;
  limit(used.lds_bytes, 65536, "bytes of LDS");
  limit(used.scratch_bytes, 0, "bytes of scratch");
  limit(used.spilled_vgprs, 0, "spilled VGPRs");
  if (!options.may_spill_sgprs || !options.may_spill_sgprs->is_in(kernel.name))
    limit(used.spilled_sgprs, 0, "spilled SGPRs");
  if (kernel.uses_dynamic_stack) faults.emplace_back("a dynamic stack");
  return faults;
}

}  // namespace hipladder::kernel_info
