#include "code_object.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <cstring>
#include <filesystem>

#include "checker.hpp"
#include "platforms/host/elf.hpp"

namespace hipladder::cpu {
namespace {

/// As in LLVM's "User Guide for AMDGPU Backend".
struct Descriptor {
  std::uint32_t group_bytes, private_bytes, kernarg_bytes;
  char unused[44];
  std::uint16_t properties;

  [[nodiscard]] bool uses_dynamic_stack() const { return (properties >> 11 & 1) != 0; }
};

hipError_t refuse_code_object(const char* cause) {
  std::fprintf(stderr, "hipladder: cannot load a code object: %s\n", cause);
  return hipErrorInvalidImage;
}

/// Each call gives a new instance, with variables of its own.
std::shared_ptr<void> open_library(std::string_view bytes) {
  const int file = memfd_create("code object", MFD_CLOEXEC);
  // To a debugger, "self" would be the debugger.
  const std::string path = std::filesystem::canonical("/proc/self/fd") / std::to_string(file);
  const bool is_written =
      write(file, bytes.data(), bytes.size()) == static_cast<long>(bytes.size());
  void* const library = is_written ? dlopen(path.c_str(), RTLD_NOW) : nullptr;
  if (library == nullptr) {
    refuse_code_object(is_written ? dlerror() : "the process has no file left to hold it in");
    close(file);
    return nullptr;
  }
  return {library, [file](void* handle) {
            if (checker::enabled) return;  // A later report may need its lines.
            dlclose(handle);
            close(file);
          }};
}

/// Kernels reach a __managed__ variable through a pointer, which has the variable's own name.
void point_to_managed_variables(Table<Variable> variables, unsigned device) {
  for (const Variable& pointer : variables) {
    for (const Variable& storage : variables) {
      if (storage.symbol == pointer.symbol + std::string(managed_suffix))
        *reinterpret_cast<char**>(pointer.copies[device]) = storage.copies[device];
    }
  }
}

}  // namespace

hipError_t load_code_object(std::string_view file, const Device& device, LoadedCode& loaded) {
  const host::ElfFile elf{file};
  if (!host::is_offload_bundle(file) && !(elf.is_for_amd_gpu() && elf.size() <= file.size()))
    return hipErrorInvalidImage;
  const std::string_view host_code = elf.contents_of(code_symbol(checker::enabled));
  if (host_code.empty())
    return refuse_code_object("only a GPU can run it; make one with this hipcc-cpu's --genco");
  if (elf.contents_of(gpu_symbol) != device.gpu) {
    const std::string_view next = elf.contents_of(next_symbol);
    return next.empty() ? hipErrorNoBinaryForGpu : load_code_object(next, device, loaded);
  }

  const std::shared_ptr<void> library = open_library(host_code);
  if (!library) return hipErrorInvalidImage;
  const Code& code = *static_cast<const Bundle*>(dlsym(library.get(), bundle_symbol))->codes.items;
  loaded = {&device, {}, code.variables, library};
  const auto symbols = elf.objects();
  for (const Kernel& kernel : code.kernels) {
    const auto found = symbols.find(kernel.symbol + std::string(".kd"));
    if (found == symbols.end()) continue;
    Descriptor descriptor{};
    found->second.copy(reinterpret_cast<char*>(&descriptor), sizeof descriptor);
    loaded.kernels.push_back({&kernel, descriptor.group_bytes, descriptor.private_bytes,
                              descriptor.kernarg_bytes, descriptor.uses_dynamic_stack()});
  }
  point_to_managed_variables(code.variables, device.number);
  if constexpr (checker::enabled) checker::declare_variables(code, false);
  return hipSuccess;
}

}  // namespace hipladder::cpu
