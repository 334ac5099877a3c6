// HIP's modules: code objects that a program loads by itself.
#include <cstring>

#include "code_object.hpp"
#include "grid.hpp"
#include "handle_table.hpp"
#include "platforms/host/elf.hpp"

namespace hipladder::cpu {
namespace {

struct Function {
  const Kernel* kernel;
  const Device* device;
};

using Functions = HandleTable<hipFunction_t, Function>;

struct Module {
  LoadedCode code;
  std::vector<hipFunction_t> functions;  ///< One for each kernel.
};

using Modules = HandleTable<hipModule_t, Module>;

hipError_t load(hipModule_t* handle, std::string_view file) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  const auto module = std::make_shared<Module>();
  if (const hipError_t error = load_code_object(file, *current_device(), module->code))
    return record(error);
  for (const LoadedKernel& one : module->code.kernels) {
    module->functions.push_back(
        Functions::get().add(std::make_shared<Function>(Function{one.kernel, current_device()})));
  }
  *handle = Modules::get().add(module);
  return hipSuccess;
}

/// The address of each argument in the buffer that `extra` names. Empty if that is not as it must
/// be.
std::vector<void*> unpack(const Kernel& kernel, void** extra) {
  // NOLINTBEGIN(performance-no-int-to-ptr): HIP's tags are small numbers.
  if (extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER || extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE ||
      extra[4] != HIP_LAUNCH_PARAM_END ||
      *static_cast<const std::size_t*>(extra[3]) < kernel.argument_bytes) {
    return {};
  }
  // NOLINTEND(performance-no-int-to-ptr)
  std::vector<void*> arguments;
  for (const Parameter& parameter : kernel.parameters)
    arguments.push_back(static_cast<char*>(extra[1]) + parameter.offset);
  return arguments;
}

}  // namespace
}  // namespace hipladder::cpu

using namespace hipladder;
using namespace hipladder::cpu;

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  if (module == nullptr || path == nullptr) return record(hipErrorInvalidValue);
  if (access(path, R_OK) != 0) return record(hipErrorFileNotFound);
  const std::string_view file = host::map_file(path);
  const hipError_t error = load(module, file);
  munmap(const_cast<char*>(file.data()), file.size());
  return error;
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  if (module == nullptr || image == nullptr) return record(hipErrorInvalidValue);
  // The call gives no size, and anything but ELF is known by its first letters.
  const char* const bytes = static_cast<const char*>(image);
  const bool is_elf = std::strncmp(bytes, ELFMAG, SELFMAG) == 0;
  return load(module, {bytes, is_elf ? host::ElfFile{{bytes, sizeof(Elf64_Ehdr)}}.size()
                                     : strnlen(bytes, sizeof(Elf64_Ehdr))});
}

hipError_t hipModuleUnload(hipModule_t module) {
  if (module == nullptr) return record(hipErrorInvalidHandle);
  const std::shared_ptr<Module> found = Modules::get().find(module);
  if (!Modules::get().remove(module)) return record(hipErrorNotFound);
  for (hipFunction_t function : found->functions) Functions::get().remove(function);
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  if (function == nullptr || name == nullptr || *name == '\0') return record(hipErrorInvalidValue);
  if (module == nullptr) return record(hipErrorInvalidHandle);
  const std::shared_ptr<Module> found = Modules::get().find(module);
  for (std::size_t i = 0; found && i < found->functions.size(); ++i) {
    if (std::strcmp(found->code.kernels[i].kernel->symbol, name) != 0) continue;
    *function = found->functions[i];
    return hipSuccess;
  }
  return record(hipErrorNotFound);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* pointer, std::size_t* bytes, hipModule_t module,
                              const char* name) {
  if ((pointer == nullptr && bytes == nullptr) || name == nullptr || *name == '\0')
    return record(hipErrorInvalidValue);
  if (module == nullptr) return record(hipErrorInvalidHandle);
  const std::shared_ptr<Module> found = Modules::get().find(module);
  for (const std::string& symbol : {name + std::string(managed_suffix), std::string(name)}) {
    for (const Variable& variable : found ? found->code.variables : Table<Variable>{}) {
      if (variable.symbol != symbol) continue;
      if (pointer != nullptr) *pointer = variable.copies[found->code.device->number];
      if (bytes != nullptr) *bytes = variable.bytes;
      return hipSuccess;
    }
  }
  return record(hipErrorNotFound);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                 unsigned grid_z, unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                 void** arguments, void** extra) {
  const std::shared_ptr<Function> found = Functions::get().find(function);
  if (!found) return record(hipErrorInvalidHandle);
  if (arguments != nullptr && extra != nullptr) return record(hipErrorInvalidValue);
  std::vector<void*> unpacked;
  if (extra != nullptr) unpacked = unpack(*found->kernel, extra);
  return submit_launch({found->kernel,
                        found->device,
                        {grid_x, grid_y, grid_z},
                        {block_x, block_y, block_z},
                        shared_bytes,
                        false},
                       unpacked.empty() ? arguments : unpacked.data(), stream);
}
