// Code object readers, executables and their symbols.
#include "executables.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "allocations.hpp"

namespace hipladder::cpu::hsa {
namespace {

struct Reader {
  std::string file;
};

using Readers = HandleTable<hsa_code_object_reader_t, Reader>;
using Symbols = HandleTable<hsa_executable_symbol_t, Symbol>;

struct Executable {
  bool is_frozen = false;
  std::vector<std::pair<hsa_executable_symbol_t, std::shared_ptr<Symbol>>> symbols;

  Executable() = default;
  Executable(const Executable&) = delete;
  ~Executable() {
    for (const auto& [handle, symbol] : symbols) {
      if (symbol->variable != nullptr) forget_memory(symbol->address());
      symbol->is_frozen = false;
      Symbols::get().remove(handle);
    }
  }

  void add(const Symbol& symbol) {
    const auto own = std::make_shared<Symbol>(symbol);
    symbols.emplace_back(Symbols::get().add(own), own);
    if (symbol.variable != nullptr)
      note_variable(symbol.address(), symbol.variable->bytes, *symbol.agent);
  }
};

using Executables = HandleTable<hsa_executable_t, Executable>;

std::shared_ptr<Executable> executable_of(hsa_executable_t handle) {
  return find<Executable>(handle, HSA_STATUS_ERROR_INVALID_EXECUTABLE);
}

void describe_kernel(const LoadedKernel& kernel, int attribute, void* value) {
  switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
      return answer(value, kernel.kernarg_bytes);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT:
      return answer<std::uint32_t>(value, kernarg_alignment);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
      return answer(value, kernel.group_bytes);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
      return answer(value, kernel.private_bytes);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
      return answer(value, kernel.uses_dynamic_stack);
    default:
      require(false);
  }
}

void describe(hsa_executable_symbol_t handle, const Symbol& symbol, int attribute, void* value) {
  const bool is_kernel = symbol.kernel != nullptr;
  switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
      return answer(value, is_kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH:
      return answer<std::uint32_t>(value, symbol.name.size());
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME:  // With no NUL.
      return void(symbol.name.copy(static_cast<char*>(value), symbol.name.size()));
    case HSA_EXECUTABLE_SYMBOL_INFO_AGENT:
      return answer(value, symbol.agent->handle);
    case HSA_EXECUTABLE_SYMBOL_INFO_LINKAGE:
      return answer(value, HSA_SYMBOL_LINKAGE_PROGRAM);
    case HSA_EXECUTABLE_SYMBOL_INFO_IS_DEFINITION:
      return answer(value, true);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS:
      return is_kernel ? answer(value, handle) : answer(value, symbol.address());
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
      require(!is_kernel);
      return answer<std::uint32_t>(value, symbol.variable->bytes);
    default:
      require(is_kernel);
      describe_kernel(*symbol.kernel, attribute, value);
  }
}

}  // namespace

std::shared_ptr<const Symbol> find_kernel_object(std::uint64_t object) {
  const std::shared_ptr<Symbol> symbol = Symbols::get().find({object});
  return symbol && symbol->kernel != nullptr && symbol->is_frozen ? symbol : nullptr;
}

void destroy_executables() {
  Executables::get().clear();
  Readers::get().clear();
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu;
using namespace hipladder::cpu::hsa;

hsa_status_t hsa_code_object_reader_create_from_memory(const void* bytes, size_t count,
                                                       hsa_code_object_reader_t* reader) {
  return api_call([&] {
    require(bytes != nullptr && reader != nullptr && count != 0);
    *reader = Readers::get().add(
        std::make_shared<Reader>(Reader{{static_cast<const char*>(bytes), count}}));
  });
}

hsa_status_t hsa_code_object_reader_create_from_file(hsa_file_t file,
                                                     hsa_code_object_reader_t* reader) {
  return api_call([&] {
    require(reader != nullptr && file != -1);
    struct stat facts {};
    require(fstat(file, &facts) == 0 && S_ISREG(facts.st_mode), HSA_STATUS_ERROR_INVALID_FILE);
    std::string bytes(facts.st_size, '\0');
    require(pread(file, bytes.data(), bytes.size(), 0) == facts.st_size,
            HSA_STATUS_ERROR_INVALID_FILE);
    *reader = Readers::get().add(std::make_shared<Reader>(Reader{std::move(bytes)}));
  });
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) {
  return api_call(
      [&] { require(Readers::get().remove(reader), HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER); });
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t profile,
                                       hsa_default_float_rounding_mode_t rounding,
                                       const char* /*options*/, hsa_executable_t* handle) {
  return api_call([&] {
    require(profile <= HSA_PROFILE_FULL && rounding <= HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR &&
            handle != nullptr);
    *handle = Executables::get().add(std::make_shared<Executable>());
  });
}

hsa_status_t hsa_executable_create(hsa_profile_t profile, hsa_executable_state_t state,
                                   const char* options, hsa_executable_t* handle) {
  const hsa_status_t status =
      hsa_executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, options, handle);
  const bool freezes = status == HSA_STATUS_SUCCESS && state == HSA_EXECUTABLE_STATE_FROZEN;
  return freezes ? hsa_executable_freeze(*handle, nullptr) : status;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
  return api_call(
      [&] { require(Executables::get().remove(executable), HSA_STATUS_ERROR_INVALID_EXECUTABLE); });
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle,
                                                   hsa_agent_t agent_handle,
                                                   hsa_code_object_reader_t reader_handle,
                                                   const char* /*options*/,
                                                   hsa_loaded_code_object_t* loaded) {
  return api_call([&] {
    const std::shared_ptr<Executable> executable = executable_of(handle);
    const auto reader = find<Reader>(reader_handle, HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER);
    require(!executable->is_frozen, HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
    const Agent& agent = agent_of(agent_handle);
    require(agent.device != nullptr, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS);
    const auto code = std::make_shared<LoadedCode>();
    const hipError_t error = load_code_object(reader->file, *agent.device, *code);
    require(error != hipErrorNoBinaryForGpu, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS);
    require(error == hipSuccess, HSA_STATUS_ERROR_INVALID_CODE_OBJECT);
    for (const LoadedKernel& kernel : code->kernels)
      executable->add({kernel.kernel->symbol + std::string(".kd"), &agent, code, &kernel, nullptr});
    for (const Variable& variable : code->variables) {
      if (variable.kind != Variable::Kind::literal)
        executable->add({variable.symbol, &agent, code, nullptr, &variable});
    }
    if (loaded != nullptr) loaded->handle = reinterpret_cast<std::uint64_t>(code.get());
  });
}

hsa_status_t hsa_executable_freeze(hsa_executable_t handle, const char* /*options*/) {
  return api_call([&] {
    const std::shared_ptr<Executable> executable = executable_of(handle);
    require(!std::exchange(executable->is_frozen, true), HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
    for (const auto& [symbol_handle, symbol] : executable->symbols) symbol->is_frozen = true;
  });
}

hsa_status_t hsa_executable_validate(hsa_executable_t executable, uint32_t* result) {
  return api_call([&] {
    require(result != nullptr);
    executable_of(executable);
    *result = 0;
  });
}

hsa_status_t hsa_executable_validate_alt(hsa_executable_t executable, const char* /*options*/,
                                         uint32_t* result) {
  return hsa_executable_validate(executable, result);
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char* name,
                                               const hsa_agent_t* agent,
                                               hsa_executable_symbol_t* found) {
  return api_call([&] {
    require(name != nullptr && found != nullptr);
    const std::shared_ptr<Executable> executable = executable_of(handle);
    for (const auto& [symbol_handle, symbol] : executable->symbols) {
      if (agent != nullptr && symbol->agent->handle.handle == agent->handle && symbol->name == name)
        return void(*found = symbol_handle);
    }
    require(false, HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
  });
}

hsa_status_t hsa_executable_get_symbol(hsa_executable_t executable, const char* /*module*/,
                                       const char* name, hsa_agent_t agent, int32_t /*convention*/,
                                       hsa_executable_symbol_t* found) {
  return hsa_executable_get_symbol_by_name(executable, name, &agent, found);
}

hsa_status_t hsa_executable_iterate_symbols(
    hsa_executable_t handle,
    hsa_status_t (*callback)(hsa_executable_t, hsa_executable_symbol_t, void*), void* data) {
  return api_call([&] {
    require(callback != nullptr);
    const std::shared_ptr<Executable> executable = executable_of(handle);
    for (const auto& entry : executable->symbols) go_on_after(callback(handle, entry.first, data));
  });
}

hsa_status_t hsa_executable_iterate_agent_symbols(
    hsa_executable_t handle, hsa_agent_t agent_handle,
    hsa_status_t (*callback)(hsa_executable_t, hsa_agent_t, hsa_executable_symbol_t, void*),
    void* data) {
  return api_call([&] {
    require(callback != nullptr);
    const Agent& agent = agent_of(agent_handle);
    const std::shared_ptr<Executable> executable = executable_of(handle);
    for (const auto& [symbol_handle, symbol] : executable->symbols) {
      if (symbol->agent == &agent) go_on_after(callback(handle, agent_handle, symbol_handle, data));
    }
  });
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t symbol,
                                            hsa_executable_symbol_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe(symbol, *find<Symbol>(symbol, HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL), attribute,
             value);
  });
}
