// What a code object says about itself. None of this needs a device, or calls HSA.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hipladder::hsa {

/// A field of a kernel's kernarg block.
struct Parameter {
  std::string kind;  ///< Such as by_value, global_buffer or hidden_block_count_x.
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// What the compiler gave a kernel. Where the metadata is silent, it is zero.
struct Resources {
  unsigned wave_size = 0;
  unsigned vgprs = 0;  ///< With the AGPRs, where the two share one file.
  unsigned agprs = 0;
  unsigned sgprs = 0;
  unsigned lds_bytes = 0;      ///< Of a block.
  unsigned scratch_bytes = 0;  ///< Of a thread.
  unsigned spilled_vgprs = 0;
  unsigned spilled_sgprs = 0;
};

struct KernelMetadata {
  std::string name;    ///< As in the source, with its namespaces and template arguments.
  std::string symbol;  ///< Of its kernel descriptor: the mangled name, then ".kd".
  std::vector<Parameter> parameters;
  std::vector<Parameter> hidden_parameters;  ///< Added by the compiler, for the launcher to fill.
  unsigned max_workgroup = 0;
  bool uses_dynamic_stack = false;
  Resources resources;

  /// Whether `wanted` is its mangled name, or its name with or without namespaces.
  [[nodiscard]] bool is_called(std::string_view wanted) const;
};

/// An ELF file of kernels, compiled for one ISA.
struct CodeObject {
  /// Throws a bad_input Error that names `source` unless `file` is a code object.
  CodeObject(std::string source, std::string file);

  /// Whether an agent with this ISA can run it.
  [[nodiscard]] bool runs_on(std::string_view isa) const;

  std::string origin;  ///< What a message calls it.
  std::string bytes;
  std::string target;              ///< Such as gfx90a or gfx90a:xnack-.
  bool is_for_cpu_device = false;  ///< hipcc-cpu has made it.
  std::vector<KernelMetadata> kernels;
};

/// Reads the files that embed_code_objects() of cmake/CodeObjects.cmake has put into the program.
std::vector<CodeObject> read_embedded(const std::map<std::string_view, std::string_view>& files);

/// What follows the triple in amdgcn-amd-amdhsa--gfx90a:xnack-, however the triple is spelt.
std::string without_triple(std::string_view isa);

}  // namespace hipladder::hsa
