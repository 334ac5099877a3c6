#include "common/hsa/code_object.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <nlohmann/json.hpp>
#include <sstream>

#include "platforms/cpu/include/hip/cpu/abi.hpp"
#include "platforms/host/elf.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hsa {
namespace {

/// The MessagePack that describes the kernels, if `file` is a whole and loadable code object.
std::string_view metadata_note(std::string_view file) {
  if (host::is_offload_bundle(file)) {
    refuse("is a bundle of code objects; compile it with --no-gpu-bundle-output");
  }
  const host::ElfFile elf{file};
  const Elf64_Ehdr& header = elf.header;
  if (file.rfind(ELFMAG, 0) != 0 ||
      (file.size() >= sizeof header && header.e_machine != EM_AMDGPU)) {
    refuse(
        "is not a code object for an AMD GPU; make one with hipcc --offload-arch=TARGET "
        "--cuda-device-only --no-gpu-bundle-output -c");
  }
  if (elf.size() > file.size()) refuse("is cut short or damaged");  // HSA's loader would not look.
  if (header.e_type != ET_DYN) refuse("is not linked; link it with ld.lld -shared");
  // These two numbers are from LLVM's "User Guide for AMDGPU Backend".
  if (header.e_ident[EI_ABIVERSION] < 2) refuse("is older than code object version 4; rebuild it");
  const std::string_view note = elf.note(/*NT_AMDGPU_METADATA*/ 32);
  if (note.empty()) refuse("has no metadata note to describe its kernels");
  return note;
}

/// The demangled name without its return type and parameters.
std::string source_name(const std::string& mangled) {
  if (mangled.rfind("_Z", 0) != 0) return mangled;  // extern "C"
  // GCC 12's library misreads _Float16's code, so it gets that of "half".
  std::string known = mangled;
  for (std::size_t at = 0; (at = known.find("DF16_", at)) != std::string::npos;) {
    known.replace(at, sizeof "DF16_" - 1, "Dh");
  }
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(known.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!demangled) return mangled;

  std::string_view name = demangled.get();
  constexpr std::string_view return_type = "void ";
  if (name.rfind(return_type, 0) == 0) name.remove_prefix(return_type.size());
  // A parameter's type may have brackets of its own.
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 0;) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return std::string(name.substr(0, at));
  }
  return std::string(name);
}

Resources read_resources(const nlohmann::json& entry) {
  Resources resources;
  resources.wave_size = entry.value(".wavefront_size", 0U);
  resources.vgprs = entry.value(".vgpr_count", 0U);
  resources.agprs = entry.value(".agpr_count", 0U);
  resources.sgprs = entry.value(".sgpr_count", 0U);
  resources.lds_bytes = entry.value(".group_segment_fixed_size", 0U);
  resources.scratch_bytes = entry.value(".private_segment_fixed_size", 0U);
  resources.spilled_vgprs = entry.value(".vgpr_spill_count", 0U);
  resources.spilled_sgprs = entry.value(".sgpr_spill_count", 0U);
  return resources;
}

KernelMetadata read_kernel(const nlohmann::json& entry) {
  KernelMetadata kernel;
  kernel.name = source_name(entry.at(".name").get<std::string>());
  entry.at(".symbol").get_to(kernel.symbol);
  entry.at(".max_flat_workgroup_size").get_to(kernel.max_workgroup);
  kernel.uses_dynamic_stack = entry.value(".uses_dynamic_stack", false);
  kernel.resources = read_resources(entry);

  const auto kernarg_bytes = entry.at(".kernarg_segment_size").get<std::size_t>();
  for (const nlohmann::json& field : entry.value(".args", nlohmann::json::array())) {
    const Parameter parameter{field.at(".value_kind").get<std::string>(),
                              field.at(".offset").get<std::size_t>(),
                              field.at(".size").get<std::size_t>()};
    if (parameter.offset > kernarg_bytes || parameter.size > kernarg_bytes - parameter.offset) {
      refuse("has an argument outside its kernarg segment");
    }
    const bool is_hidden = parameter.kind.rfind("hidden_", 0) == 0;
    (is_hidden ? kernel.hidden_parameters : kernel.parameters).push_back(parameter);
  }
  return kernel;
}

/// amdgpu9.0a is gfx90a, amdgpu12.50s gfx1250-strict, and amdgpu9.4 the family gfx9-4-generic.
std::string processor_of(std::string_view architecture) {
  unsigned major = 0;
  char rest[4] = "";
  if (std::sscanf(std::string(architecture).c_str(), "amdgpu%2u.%3s", &major, rest) < 1)
    return "none";
  if (rest[1] == '\0') return fmt::format("gfx{}-{}{}generic", major, rest, *rest ? "-" : "");
  return fmt::format("gfx{}{:.2}{}", major, rest, rest[2] == 's' ? "-strict" : "");
}

}  // namespace

bool KernelMetadata::is_called(std::string_view wanted) const {
  const std::string qualified = "::" + name;
  const std::string tail = "::" + std::string(wanted);
  return symbol == std::string(wanted) + ".kd" ||
         (tail.size() <= qualified.size() &&
          qualified.compare(qualified.size() - tail.size(), tail.size(), tail) == 0);
}

CodeObject::CodeObject(std::string source, std::string file)
    : origin(std::move(source)), bytes(std::move(file)) {
  try {
    const std::string_view note = metadata_note(bytes);
    const auto metadata = nlohmann::json::from_msgpack(note.begin(), note.end());
    is_for_cpu_device = !host::ElfFile{bytes}.contents_of(cpu::gpu_symbol).empty();
    target = without_triple(metadata.at("amdhsa.target").get<std::string>());
    for (const auto& entry : metadata.at("amdhsa.kernels")) kernels.push_back(read_kernel(entry));
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{} {}", origin, error.what()));
  } catch (const nlohmann::json::exception&) {
    refuse(origin + " has damaged metadata; compile it again");
  }
}

// The processors must be the same. A feature that the target leaves out may be on or off.
bool CodeObject::runs_on(std::string_view isa) const {
  const std::string offered = fmt::format(":{}:", isa);
  std::istringstream parts(target);
  for (std::string part; std::getline(parts, part, ':');) {
    if (offered.find(":" + part + ":") == std::string::npos) return false;
  }
  return true;
}

std::vector<CodeObject> read_embedded(const std::map<std::string_view, std::string_view>& files) {
  std::vector<CodeObject> code;
  code.reserve(files.size());
  for (const auto& [name, bytes] : files) code.emplace_back("this program", std::string(bytes));
  return code;
}

std::string without_triple(std::string_view isa) {
  // ARCHITECTURE-amd-amdhsa-ENVIRONMENT-PROCESSOR:FEATURES. Only the processor may have a hyphen.
  constexpr std::string_view system = "-amd-amdhsa-";
  const std::string_view architecture = isa.substr(0, isa.find(system));
  const std::size_t hyphen = isa.find('-', architecture.size() + system.size());
  if (hyphen == std::string_view::npos) return std::string(isa);
  const std::string target(isa.substr(hyphen + 1));
  const bool names_processor = !target.empty() && target[0] != ':';
  return names_processor ? target : processor_of(architecture) + target;
}

}  // namespace hipladder::hsa
