// y = a * x + y on the GPU, with every HSA call that one launch needs.
#include <fcntl.h>
#include <hip/hip_runtime.h>  // For the kernel's language. The host calls nothing of HIP's.
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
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

// extern "C" keeps the name as it is written, so that the host can look it up.
extern "C" __global__ void saxpy(float a, const float* x, float* y, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) y[i] = a * x[i] + y[i];
}

// The compiler lays out a kernel's parameters as it does the members of a struct.
struct SaxpyKernarg {
  float a;
  const float* x;
  float* y;
  int length;
  // The hidden arguments start at the next multiple of 8 bytes.
  alignas(8) uint32_t block_count[3];  // gridDim
  uint16_t group_size[3];              // blockDim
  uint16_t remainder[3];               // The size of a last, partial block. Ours are whole.
};

template <typename Handle>
hsa_status_t collect(Handle handle, void* list) {
  static_cast<std::vector<Handle>*>(list)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

hsa_agent_t find_agent(hsa_device_type_t wanted) {
  std::vector<hsa_agent_t> agents;
  HSA_CHECK(hsa_iterate_agents(collect, &agents));
  for (const hsa_agent_t agent : agents) {
    hsa_device_type_t type{};
    HSA_CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    if (type == wanted) return agent;
  }
  leave_without_gpu();
}

hsa_amd_memory_pool_t find_pool(hsa_agent_t owner, uint32_t flag) {
  std::vector<hsa_amd_memory_pool_t> pools;
  HSA_CHECK(hsa_amd_agent_iterate_memory_pools(owner, collect, &pools));
  for (const hsa_amd_memory_pool_t pool : pools) {
    hsa_amd_segment_t segment{};
    HSA_CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment));
    if (segment != HSA_AMD_SEGMENT_GLOBAL) continue;
    uint32_t flags = 0;
    HSA_CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags));
    if ((flags & flag) != 0) return pool;
  }
  std::fprintf(stderr, "The agent has no pool with the flag %u.\n", flag);
  std::exit(3);
}

// At first only the agent that owns the pool can access the memory, so we give the GPU access.
void* allocate_for(hsa_agent_t gpu, hsa_amd_memory_pool_t pool, size_t bytes) {
  void* memory = nullptr;
  HSA_CHECK(hsa_amd_memory_pool_allocate(pool, bytes, 0, &memory));
  HSA_CHECK(hsa_amd_agents_allow_access(1, &gpu, nullptr, memory));
  return memory;
}

// The file must outlive the reader, and the reader must outlive the executable.
struct Code {
  int file;
  hsa_code_object_reader_t reader;
  hsa_executable_t executable;
};

Code load_code(hsa_agent_t gpu, const std::string& path) {
  Code code{open(path.c_str(), O_RDONLY), {}, {}};
  if (code.file < 0) {
    std::perror(path.c_str());
    std::exit(3);
  }
  hsa_profile_t profile{};
  HSA_CHECK(hsa_agent_get_info(gpu, HSA_AGENT_INFO_PROFILE, &profile));
  HSA_CHECK(hsa_code_object_reader_create_from_file(code.file, &code.reader));
  HSA_CHECK(hsa_executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr,
                                      &code.executable));
  HSA_CHECK(
      hsa_executable_load_agent_code_object(code.executable, gpu, code.reader, nullptr, nullptr));
  HSA_CHECK(hsa_executable_freeze(code.executable, nullptr));
  return code;
}

struct Kernel {
  uint64_t object;  // The handle by which a packet names the kernel.
  uint32_t kernarg_bytes, group_bytes, private_bytes;
};

Kernel find_kernel(hsa_agent_t gpu, hsa_executable_t executable, const char* symbol_name) {
  hsa_executable_symbol_t symbol{};
  HSA_CHECK(hsa_executable_get_symbol_by_name(executable, symbol_name, &gpu, &symbol));
  const auto ask = [&](hsa_executable_symbol_info_t attribute, void* answer) {
    HSA_CHECK(hsa_executable_symbol_get_info(symbol, attribute, answer));
  };
  Kernel kernel{};
  ask(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &kernel.object);
  ask(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE, &kernel.kernarg_bytes);
  ask(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE, &kernel.group_bytes);
  ask(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE, &kernel.private_bytes);
  return kernel;
}

hsa_kernel_dispatch_packet_t dispatch_packet(const Kernel& kernel, uint32_t blocks,
                                             uint16_t threads, void* kernarg, hsa_signal_t done) {
  hsa_kernel_dispatch_packet_t packet{};
  // The two fences let the kernel see the host's writes, and the host see the kernel's.
  packet.header = HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                  HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                  HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
  packet.setup = 1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;  // One dimension.
  packet.workgroup_size_x = threads;
  packet.grid_size_x = blocks * threads;  // HSA counts a grid in threads.
  packet.workgroup_size_y = packet.workgroup_size_z = 1;
  packet.grid_size_y = packet.grid_size_z = 1;
  packet.kernel_object = kernel.object;
  packet.group_segment_size = kernel.group_bytes;
  packet.private_segment_size = kernel.private_bytes;
  packet.kernarg_address = kernarg;
  packet.completion_signal = done;
  return packet;
}

// The queue must have a free slot, as a new one does.
void submit(hsa_queue_t* queue, const hsa_kernel_dispatch_packet_t& packet) {
  uint32_t words[16];  // The header is in words[0].
  std::memcpy(words, &packet, sizeof(words));

  const uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
  uint32_t* slot = static_cast<uint32_t*>(queue->base_address) + index % queue->size * 16;

  // A valid header hands the slot to the GPU, so the rest must be there first.
  std::copy(words + 1, words + 16, slot + 1);
  __atomic_store_n(slot, words[0], __ATOMIC_RELEASE);
  hsa_signal_store_screlease(queue->doorbell_signal, static_cast<hsa_signal_value_t>(index));
}

// A wait may return before its condition holds, so it belongs in a loop.
void wait_for(hsa_signal_t signal) {
  hsa_signal_value_t value = 1;
  while (value > 0) {
    value = hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                      HSA_WAIT_STATE_BLOCKED);
  }
}

int main(int, char** argv) {
  // 1. Start HSA, and find the agents and the pools.
  if (hsa_init() != HSA_STATUS_SUCCESS) leave_without_gpu();
  const hsa_agent_t cpu = find_agent(HSA_DEVICE_TYPE_CPU);
  const hsa_agent_t gpu = find_agent(HSA_DEVICE_TYPE_GPU);
  const auto data_pool = find_pool(cpu, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED);
  const auto kernarg_pool = find_pool(cpu, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT);

  // 2. Load the kernel, from the code object that lies beside this program.
  const Code code = load_code(gpu, std::string(argv[0]) + ".hsaco");
  const Kernel kernel = find_kernel(gpu, code.executable, "saxpy.kd");

  // 3. Make the input, in host memory that the GPU may reach.
  const int length = 1000;
  const float a = 2;
  auto* x = static_cast<float*>(allocate_for(gpu, data_pool, length * sizeof(float)));
  auto* y = static_cast<float*>(allocate_for(gpu, data_pool, length * sizeof(float)));
  std::vector<float> expected(length);
  for (int i = 0; i < length; ++i) {
    x[i] = static_cast<float>(i);
    y[i] = static_cast<float>(i % 7);
    expected[i] = a * x[i] + y[i];
  }

  // 4. Write the arguments. The kernarg block may be longer than our struct, or shorter.
  const uint16_t threads = 256;
  const uint32_t blocks = (length + threads - 1) / threads;
  const SaxpyKernarg arguments{a, x, y, length, {blocks, 1, 1}, {threads, 1, 1}, {}};
  void* kernarg = allocate_for(gpu, kernarg_pool, kernel.kernarg_bytes);
  std::memset(kernarg, 0, kernel.kernarg_bytes);
  std::memcpy(kernarg, &arguments, std::min<size_t>(sizeof(arguments), kernel.kernarg_bytes));

  // 5. Make a queue, and a signal that the GPU will bring from 1 to 0.
  const uint32_t slots = 64;
  hsa_queue_t* queue = nullptr;
  hsa_signal_t done{};
  HSA_CHECK(hsa_queue_create(gpu, slots, HSA_QUEUE_TYPE_SINGLE, nullptr, nullptr, UINT32_MAX,
                             UINT32_MAX, &queue));
  HSA_CHECK(hsa_signal_create(1, 0, nullptr, &done));

  // 6. Launch, and wait.
  submit(queue, dispatch_packet(kernel, blocks, threads, kernarg, done));
  wait_for(done);

  // 7. Check.
  std::printf("y[%d] = %g\n", length - 1, y[length - 1]);
  const bool passed = std::equal(expected.begin(), expected.end(), y);
  std::printf("%s\n", passed ? "PASSED!" : "FAILED");

  // 8. Free everything, now that the GPU has finished with it.
  HSA_CHECK(hsa_signal_destroy(done));
  HSA_CHECK(hsa_queue_destroy(queue));
  HSA_CHECK(hsa_amd_memory_pool_free(kernarg));
  HSA_CHECK(hsa_amd_memory_pool_free(y));
  HSA_CHECK(hsa_amd_memory_pool_free(x));
  HSA_CHECK(hsa_executable_destroy(code.executable));
  HSA_CHECK(hsa_code_object_reader_destroy(code.reader));
  close(code.file);
  HSA_CHECK(hsa_shut_down());
  return passed ? 0 : 1;
}
