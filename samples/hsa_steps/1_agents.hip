// Lists the machine's agents and their memory pools, and sends a number to each GPU and back.
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define HSA_CHECK(call) check(call, __LINE__)

void check(hsa_status_t status, int line) {
  if (status == HSA_STATUS_SUCCESS) return;
  const char* cause = "an unknown error";
  hsa_status_string(status, &cause);
  std::fprintf(stderr, "line %d: %s\n", line, cause);
  std::exit(3);
}

[[noreturn]] void leave_without_gpu() {
  std::fprintf(stderr, "HSA finds no GPU. ./run --preset cpu runs this program without one.\n");
  std::exit(77);
}

// HSA returns no lists. It passes each item to a callback. This callback appends it to a vector.
template <typename Handle>
hsa_status_t collect(Handle handle, void* list) {
  static_cast<std::vector<Handle>*>(list)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

// Prints the agent, and returns whether it is a GPU.
bool describe_agent(hsa_agent_t agent) {
  hsa_device_type_t type{};
  HSA_CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
  if (type != HSA_DEVICE_TYPE_GPU) {
    std::printf("%s\n", type == HSA_DEVICE_TYPE_CPU ? "CPU" : "Another processor");
    return false;
  }
  char name[64] = {};
  uint32_t lanes = 0;
  HSA_CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_NAME, name));
  HSA_CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_WAVEFRONT_SIZE, &lanes));
  std::printf("GPU %s, with waves of %u lanes\n", name, lanes);
  return true;
}

// Prints the pool, and returns whether the host can allocate from it.
bool describe_pool(hsa_amd_memory_pool_t pool) {
  hsa_amd_segment_t segment{};
  HSA_CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment));
  if (segment != HSA_AMD_SEGMENT_GLOBAL) {
    std::printf("  %s\n", segment == HSA_AMD_SEGMENT_GROUP ? "group segment" : "another segment");
    return false;
  }
  uint32_t flags = 0;
  bool allocates = false;
  HSA_CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags));
  HSA_CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED,
                                         &allocates));
  const bool is_coarse = (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED) != 0;
  const bool is_kernarg = (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT) != 0;
  std::printf("  global segment, %s-grained%s\n", is_coarse ? "coarse" : "fine",
              is_kernarg ? ", for kernel arguments" : "");
  return allocates;
}

// The host may not touch a GPU's memory, so it asks the runtime to copy.
bool keeps_a_number(hsa_amd_memory_pool_t pool) {
  void* memory = nullptr;
  HSA_CHECK(hsa_amd_memory_pool_allocate(pool, sizeof(int), 0, &memory));
  const int sent = 42;
  int returned = 0;
  HSA_CHECK(hsa_memory_copy(memory, &sent, sizeof(int)));
  HSA_CHECK(hsa_memory_copy(&returned, memory, sizeof(int)));
  HSA_CHECK(hsa_amd_memory_pool_free(memory));
  return returned == sent;
}

int main() {
  if (hsa_init() != HSA_STATUS_SUCCESS) leave_without_gpu();  // It needs the GPU's driver.

  std::vector<hsa_agent_t> agents;
  HSA_CHECK(hsa_iterate_agents(collect, &agents));
  bool has_gpu = false, passed = true;
  for (const hsa_agent_t agent : agents) {
    const bool is_gpu = describe_agent(agent);
    has_gpu = has_gpu || is_gpu;

    std::vector<hsa_amd_memory_pool_t> pools;
    HSA_CHECK(hsa_amd_agent_iterate_memory_pools(agent, collect, &pools));
    for (const hsa_amd_memory_pool_t pool : pools) {
      const bool allocates = describe_pool(pool);
      if (is_gpu && allocates && !keeps_a_number(pool)) passed = false;
    }
  }

  HSA_CHECK(hsa_shut_down());
  if (!has_gpu) leave_without_gpu();
  std::printf("%s\n", passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
