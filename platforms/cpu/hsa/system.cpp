// Starting and stopping the runtime, and what it says of itself.
#include <array>
#include <atomic>
#include <chrono>

#include "signals.hpp"

namespace hipladder::cpu::hsa {
namespace {

std::atomic<int> starts;

// Programs may have newer headers than this was built with.
enum NewerSystemInfo {
  mwaitx_enabled = 0x203,
  dmabuf_supported,
  virtual_memory_supported,
  xnack_enabled,
  extension_version_major,
  extension_version_minor
};

void describe_system(int attribute, void* value) {
  switch (attribute) {
    case HSA_SYSTEM_INFO_VERSION_MAJOR:
    case HSA_SYSTEM_INFO_VERSION_MINOR:
    case extension_version_major:
      return answer<std::uint16_t>(value, 1);
    case extension_version_minor:
      return answer<std::uint16_t>(value, 0);
    case HSA_SYSTEM_INFO_TIMESTAMP:
      return answer(value, timestamp());
    case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY:
      return answer<std::uint64_t>(value, 1'000'000'000);
    case HSA_SYSTEM_INFO_SIGNAL_MAX_WAIT:
      return answer<std::uint64_t>(value, UINT64_MAX);
    case HSA_SYSTEM_INFO_ENDIANNESS:
      return answer(value, HSA_ENDIANNESS_LITTLE);
    case HSA_SYSTEM_INFO_MACHINE_MODEL:
      return answer(value, HSA_MACHINE_MODEL_LARGE);
    case HSA_SYSTEM_INFO_EXTENSIONS:
      return answer(value, std::array<std::uint8_t, 128>{});
    case HSA_AMD_SYSTEM_INFO_BUILD_VERSION:
      return answer<const char*>(value, "hipladder");
    case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
    case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
    case mwaitx_enabled:
    case dmabuf_supported:
    case virtual_memory_supported:
    case xnack_enabled:
      return answer(value, false);
    default:
      require(false);
  }
}

#define STATUS(name, text) \
  { HSA_STATUS_##name, "HSA_STATUS_" #name ": " text }
constexpr std::pair<int, const char*> statuses[] = {
    STATUS(SUCCESS, "The call succeeded."),
    STATUS(INFO_BREAK, "A callback ended the traversal."),
    STATUS(ERROR, "The call failed."),
    STATUS(ERROR_INVALID_ARGUMENT, "An argument is not valid."),
    STATUS(ERROR_INVALID_QUEUE_CREATION, "The agent has no queues of that type."),
    STATUS(ERROR_INVALID_ALLOCATION, "The allocation is not valid."),
    STATUS(ERROR_INVALID_AGENT, "That is not an agent, or not one that can do this."),
    STATUS(ERROR_INVALID_REGION, "That is not a region."),
    STATUS(ERROR_INVALID_SIGNAL, "That is not a signal."),
    STATUS(ERROR_INVALID_QUEUE, "That is not a queue."),
    STATUS(ERROR_OUT_OF_RESOURCES, "There is too little memory, or too many queues."),
    STATUS(ERROR_INVALID_PACKET_FORMAT, "The packet is not valid."),
    STATUS(ERROR_RESOURCE_FREE, "A resource could not be released."),
    STATUS(ERROR_NOT_INITIALIZED, "The runtime has not been started with hsa_init."),
    STATUS(ERROR_REFCOUNT_OVERFLOW, "The runtime has been started too often."),
    STATUS(ERROR_INCOMPATIBLE_ARGUMENTS, "The arguments do not go together."),
    STATUS(ERROR_INVALID_INDEX, "The index is out of range."),
    STATUS(ERROR_INVALID_ISA, "That is not an ISA."),
    STATUS(ERROR_INVALID_ISA_NAME, "No ISA has that name."),
    STATUS(ERROR_INVALID_CODE_OBJECT, "That is not a code object that the agent can run."),
    STATUS(ERROR_INVALID_EXECUTABLE, "That is not an executable."),
    STATUS(ERROR_FROZEN_EXECUTABLE, "The executable is frozen."),
    STATUS(ERROR_INVALID_SYMBOL_NAME, "No symbol has that name; a kernel's ends in .kd."),
    STATUS(ERROR_VARIABLE_ALREADY_DEFINED, "The variable has been defined before."),
    STATUS(ERROR_VARIABLE_UNDEFINED, "The variable has no definition."),
    STATUS(ERROR_EXCEPTION, "A kernel could not go on."),
    STATUS(ERROR_INVALID_CODE_SYMBOL, "That is not a symbol of a code object."),
    STATUS(ERROR_INVALID_EXECUTABLE_SYMBOL, "That is not a symbol of an executable."),
    STATUS(ERROR_INVALID_FILE, "The file cannot be read."),
    STATUS(ERROR_INVALID_CODE_OBJECT_READER, "That is not a code object reader."),
    STATUS(ERROR_INVALID_CACHE, "That is not a cache."),
    STATUS(ERROR_INVALID_WAVEFRONT, "That is not a wavefront."),
    STATUS(ERROR_INVALID_SIGNAL_GROUP, "That is not a group of signals."),
    STATUS(ERROR_INVALID_RUNTIME_STATE, "The runtime is not being configured."),
    STATUS(ERROR_FATAL, "The process cannot go on."),
    STATUS(ERROR_INVALID_MEMORY_POOL, "That is not a memory pool."),
    STATUS(ERROR_MEMORY_APERTURE_VIOLATION, "The agent used an address past the highest."),
    STATUS(ERROR_ILLEGAL_INSTRUCTION, "The agent met an instruction that it lacks."),
    STATUS(ERROR_MEMORY_FAULT, "The agent used memory that it may not reach.")};
#undef STATUS

}  // namespace

bool is_started() { return starts > 0; }

std::uint64_t timestamp() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu::hsa;

hsa_status_t hsa_init() {
  ++starts;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down() {
  return api_call([] {
    if (--starts > 0) return;
    destroy_queues();
    destroy_executables();
    free_allocations();
    Signals::get().clear();
  });
}

hsa_status_t hsa_status_string(hsa_status_t status, const char** text) {
  for (const auto& [known, words] : statuses) {
    if (known == status && text != nullptr) return *text = words, HSA_STATUS_SUCCESS;
  }
  return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe_system(attribute, value);
  });
}

// There are no images, no finaliser, and none of the loader's or the profiler's extensions.

hsa_status_t hsa_system_extension_supported(uint16_t /*extension*/, uint16_t /*major*/,
                                            uint16_t /*minor*/, bool* result) {
  return api_call([&] {
    require(result != nullptr);
    *result = false;
  });
}

hsa_status_t hsa_system_major_extension_supported(uint16_t extension, uint16_t major,
                                                  uint16_t* minor, bool* result) {
  return hsa_system_extension_supported(extension, major, 0, minor != nullptr ? result : nullptr);
}
