// The fake's agents, memory and loader. Agent 1 is the CPU, the GPUs follow, and each agent's pool
// and ISA have its number.
#include <gtest/gtest.h>
#include <hsa/hsa_ext_amd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "tests/amd/fake_hsa_state.hpp"

namespace hipladder::hsa {
namespace {

FakeHsa* instance = nullptr;

}  // namespace

FakeHsa::FakeHsa() { instance = this; }

FakeHsa::~FakeHsa() {
  EXPECT_EQ(alive, std::vector<std::string>{}) << "leaked";
  instance = nullptr;
}

FakeHsa& fake::current() { return *instance; }

bool fake::create(const std::string& call, const std::string& resource) {
  if (instance->failing_call == call) return false;
  instance->alive.push_back(resource);
  return true;
}

hsa_status_t fake::release(const std::string& resource) {
  if (instance->alive.empty() || instance->alive.back() != resource) {
    ADD_FAILURE() << "the " << resource << " is released out of turn";
    return HSA_STATUS_ERROR;
  }
  instance->alive.pop_back();
  instance->released.push_back(resource);
  return HSA_STATUS_SUCCESS;
}

}  // namespace hipladder::hsa

namespace {

using hipladder::hsa::FakeHsa;
using namespace hipladder::hsa::fake;

constexpr std::uint64_t cpu = 1;

template <typename T>
hsa_status_t answer(void* value, T result) {
  std::memcpy(value, &result, sizeof(T));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t answer_text(void* value, const std::string& text) {
  std::memcpy(value, text.c_str(), text.size() + 1);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t status_of(const std::string& call) {
  return current().failing_call == call ? HSA_STATUS_ERROR : HSA_STATUS_SUCCESS;
}

const std::string& isa_of(std::uint64_t gpu) { return current().gpu_isas.at(gpu - cpu - 1); }

}  // namespace

hsa_status_t hsa_init() {
  return create(__func__, "runtime") ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_shut_down() { return release("runtime"); }

hsa_status_t hsa_status_string(hsa_status_t status, const char** status_string) {
  *status_string = status == HSA_STATUS_ERROR_EXCEPTION ? "a hardware exception." : "an error.";
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void*), void* data) {
  for (std::uint64_t i = 0; i <= current().gpu_isas.size(); ++i) callback({cpu + i}, data);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
  switch (static_cast<unsigned>(attribute)) {
    case HSA_AGENT_INFO_DEVICE:
      return answer(value, agent.handle == cpu ? HSA_DEVICE_TYPE_CPU : HSA_DEVICE_TYPE_GPU);
    case HSA_AGENT_INFO_NAME:
      return answer_text(value, isa_of(agent.handle).substr(0, isa_of(agent.handle).find(':')));
    case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
      return answer_text(value, "Fake GPU");
    case HSA_AGENT_INFO_PROFILE:
      return answer(value, HSA_PROFILE_BASE);
    case HSA_AGENT_INFO_WAVEFRONT_SIZE:
    case HSA_AGENT_INFO_QUEUE_MIN_SIZE:
      return answer<std::uint32_t>(value, 64);
    default:
      return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*callback)(hsa_isa_t, void*),
                                    void* data) {
  return callback({agent.handle}, data);
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void* value) {
  const std::string name = "amdgcn-amd-amdhsa--" + isa_of(isa.handle);
  return attribute == HSA_ISA_INFO_NAME ? answer_text(value, name)
                                        : answer(value, static_cast<std::uint32_t>(name.size()));
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t, void*), void* data) {
  return callback({agent.handle}, data);
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t memory_pool,
                                          hsa_amd_memory_pool_info_t attribute, void* value) {
  switch (attribute) {
    case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
      return answer(value, HSA_AMD_SEGMENT_GLOBAL);
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED:
      return answer(value, true);
    case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
      return answer(value, memory_pool.handle == cpu
                               ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT
                               : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED);
    case HSA_AMD_MEMORY_POOL_INFO_SIZE:
      return answer(value, std::size_t{1} << 20);
    default:
      return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t /*memory_pool*/, std::size_t size,
                                          std::uint32_t /*flags*/, void** ptr) {
  if (!create(__func__, "memory")) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  constexpr std::size_t page = 4096;
  *ptr = std::memset(std::aligned_alloc(page, (size + page - 1) / page * page), 0xa5, size);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_pool_free(void* ptr) {
  EXPECT_FALSE(is_busy()) << "memory is freed under a queued kernel";
  std::free(ptr);
  return release("memory");
}

hsa_status_t hsa_amd_agents_allow_access(std::uint32_t /*num_agents*/,
                                         const hsa_agent_t* /*agents*/,
                                         const std::uint32_t* /*flags*/, const void* /*ptr*/) {
  return status_of(__func__);
}

hsa_status_t hsa_memory_copy(void* dst, const void* src, std::size_t size) {
  EXPECT_FALSE(is_busy()) << "memory is copied under a queued kernel";
  std::memcpy(dst, src, size);
  return status_of(__func__);
}

hsa_status_t hsa_code_object_reader_create_from_memory(
    const void* /*code_object*/, std::size_t /*size*/,
    hsa_code_object_reader_t* code_object_reader) {
  if (!create(__func__, "reader")) return HSA_STATUS_ERROR;
  *code_object_reader = {1};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t /*code_object_reader*/) {
  return release("reader");
}

hsa_status_t hsa_executable_create_alt(
    hsa_profile_t /*profile*/, hsa_default_float_rounding_mode_t /*default_float_rounding_mode*/,
    const char* /*options*/, hsa_executable_t* executable) {
  if (!create(__func__, "executable")) return HSA_STATUS_ERROR;
  *executable = {1};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t /*executable*/) {
  return release("executable");
}

hsa_status_t hsa_executable_load_agent_code_object(
    hsa_executable_t /*executable*/, hsa_agent_t /*agent*/,
    hsa_code_object_reader_t /*code_object_reader*/, const char* /*options*/,
    hsa_loaded_code_object_t* /*loaded_code_object*/) {
  return status_of(__func__);
}

hsa_status_t hsa_executable_freeze(hsa_executable_t /*executable*/, const char* /*options*/) {
  return status_of(__func__);
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t /*executable*/,
                                               const char* symbol_name,
                                               const hsa_agent_t* /*agent*/,
                                               hsa_executable_symbol_t* /*symbol*/) {
  current().symbol = symbol_name;
  return status_of(__func__);
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t /*executable_symbol*/,
                                            hsa_executable_symbol_info_t attribute, void* value) {
  switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
      return answer(value, FakeHsa::kernel_object);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
      return answer(value, FakeHsa::kernarg_bytes);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
      return answer(value, FakeHsa::group_bytes);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
      return answer(value, FakeHsa::private_bytes);
    default:
      return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}
