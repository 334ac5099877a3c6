// The calls of 2_dispatch.hip, sorted into functions for the later steps and the exercises.
#pragma once

#include <fcntl.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#define HSA_CHECK(call) check(call, __FILE__, __LINE__)

inline void check(hsa_status_t status, const char* file, int line) {
  if (status == HSA_STATUS_SUCCESS) return;
  const char* cause = "an unknown error";
  hsa_status_string(status, &cause);
  std::fprintf(stderr, "%s:%d: %s\n", file, line, cause);
  std::exit(3);
}

/// What a dispatch must know of a kernel.
struct Kernel {
  uint64_t object;
  uint32_t kernarg_bytes, group_bytes, private_bytes;
};

/// As in <<<blocks, threads>>>.
struct Grid {
  uint32_t blocks;
  uint16_t threads;
};

/// Starts HSA, and loads the program's code object for the first GPU. It owns all that it makes,
/// so every packet and copy must have completed before it is destroyed.
class Hsa {
 public:
  /// `program` is argv[0].
  explicit Hsa(const std::string& program) {
    if (hsa_init() != HSA_STATUS_SUCCESS) leave_without_gpu();
    cpu_ = find_agent(HSA_DEVICE_TYPE_CPU);
    gpu_ = find_agent(HSA_DEVICE_TYPE_GPU);
    load(program + ".hsaco");
  }
  Hsa(const Hsa&) = delete;
  Hsa& operator=(const Hsa&) = delete;

  ~Hsa() {
    for (hsa_queue_t* queue : queues_) HSA_CHECK(hsa_queue_destroy(queue));
    for (const hsa_signal_t signal : signals_) HSA_CHECK(hsa_signal_destroy(signal));
    for (void* memory : allocations_) HSA_CHECK(hsa_amd_memory_pool_free(memory));
    HSA_CHECK(hsa_executable_destroy(executable_));
    HSA_CHECK(hsa_code_object_reader_destroy(reader_));
    close(file_);
    HSA_CHECK(hsa_shut_down());
  }

  hsa_agent_t cpu() const { return cpu_; }
  hsa_agent_t gpu() const { return gpu_; }

  /// The kernel must be extern "C".
  Kernel find_kernel(const std::string& name) const {
    hsa_executable_symbol_t symbol{};
    const std::string descriptor = name + ".kd";
    HSA_CHECK(hsa_executable_get_symbol_by_name(executable_, descriptor.c_str(), &gpu_, &symbol));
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

  /// `slots` must be a power of two.
  hsa_queue_t* make_queue(uint32_t slots = 64) {
    hsa_queue_t* queue = nullptr;
    HSA_CHECK(hsa_queue_create(gpu_, slots, HSA_QUEUE_TYPE_SINGLE, nullptr, nullptr, UINT32_MAX,
                               UINT32_MAX, &queue));
    return queues_.emplace_back(queue);
  }

  hsa_signal_t make_signal(hsa_signal_value_t value) {
    hsa_signal_t signal{};
    HSA_CHECK(hsa_signal_create(value, 0, nullptr, &signal));
    return signals_.emplace_back(signal);
  }

  /// Host memory that the GPU may reach too.
  template <typename T>
  T* allocate_on_host(size_t length) {
    return static_cast<T*>(
        allocate(cpu_, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED, length * sizeof(T)));
  }

  /// The GPU's own memory, which the host may not reach.
  template <typename T>
  T* allocate_on_gpu(size_t length) {
    return static_cast<T*>(
        allocate(gpu_, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, length * sizeof(T)));
  }

  void* allocate_kernarg(const Kernel& kernel) {
    return allocate(cpu_, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT, kernel.kernarg_bytes);
  }

 private:
  [[noreturn]] static void leave_without_gpu() {
    std::fprintf(stderr, "HSA finds no GPU. ./run --preset cpu runs this program without one.\n");
    std::exit(77);
  }

  template <typename Handle>
  static hsa_status_t collect(Handle handle, void* list) {
    static_cast<std::vector<Handle>*>(list)->push_back(handle);
    return HSA_STATUS_SUCCESS;
  }

  static hsa_agent_t find_agent(hsa_device_type_t wanted) {
    std::vector<hsa_agent_t> agents;
    HSA_CHECK(hsa_iterate_agents(collect, &agents));
    for (const hsa_agent_t agent : agents) {
      hsa_device_type_t type{};
      HSA_CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
      if (type == wanted) return agent;
    }
    leave_without_gpu();
  }

  static hsa_amd_memory_pool_t find_pool(hsa_agent_t owner, uint32_t flag) {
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

  void* allocate(hsa_agent_t owner, uint32_t flag, size_t bytes) {
    void* memory = nullptr;
    HSA_CHECK(hsa_amd_memory_pool_allocate(find_pool(owner, flag), bytes, 0, &memory));
    HSA_CHECK(hsa_amd_agents_allow_access(1, &gpu_, nullptr, memory));
    return allocations_.emplace_back(memory);
  }

  void load(const std::string& path) {
    file_ = open(path.c_str(), O_RDONLY);
    if (file_ < 0) {
      std::perror(path.c_str());
      std::exit(3);
    }
    hsa_profile_t profile{};
    HSA_CHECK(hsa_agent_get_info(gpu_, HSA_AGENT_INFO_PROFILE, &profile));
    HSA_CHECK(hsa_code_object_reader_create_from_file(file_, &reader_));
    HSA_CHECK(hsa_executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr,
                                        &executable_));
    HSA_CHECK(hsa_executable_load_agent_code_object(executable_, gpu_, reader_, nullptr, nullptr));
    HSA_CHECK(hsa_executable_freeze(executable_, nullptr));
  }

  hsa_agent_t cpu_{}, gpu_{};
  int file_ = -1;
  hsa_code_object_reader_t reader_{};
  hsa_executable_t executable_{};
  std::vector<hsa_queue_t*> queues_;
  std::vector<hsa_signal_t> signals_;
  std::vector<void*> allocations_;
};

/// The first of the arguments that the compiler adds: gridDim and blockDim.
struct alignas(8) HiddenArguments {
  uint32_t block_count[3];
  uint16_t group_size[3];
  uint16_t remainder[3];  ///< The size of a last, partial block. Our blocks are whole.
};

inline HiddenArguments hidden_arguments(Grid grid) {
  return {{grid.blocks, 1, 1}, {grid.threads, 1, 1}, {}};
}

/// `arguments` is a struct with a member for each of the kernel's parameters, in their order.
template <typename Arguments>
void write_kernarg(void* kernarg, const Kernel& kernel, Grid grid, const Arguments& arguments) {
  const struct {
    Arguments visible;
    HiddenArguments hidden;
  } all{arguments, hidden_arguments(grid)};
  std::memset(kernarg, 0, kernel.kernarg_bytes);
  std::memcpy(kernarg, &all, std::min<size_t>(sizeof(all), kernel.kernarg_bytes));
}

/// Set in a header, it holds the packet back until the queue's earlier packets have completed.
constexpr uint16_t barrier_bit = 1 << HSA_PACKET_HEADER_BARRIER;

/// A header with system-scope fences, and without the barrier bit.
constexpr uint16_t header_of(hsa_packet_type_t type) {
  return type << HSA_PACKET_HEADER_TYPE |
         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
}

/// `done` may be {}, for no completion signal.
inline hsa_kernel_dispatch_packet_t dispatch_packet(const Kernel& kernel, Grid grid, void* kernarg,
                                                    hsa_signal_t done) {
  hsa_kernel_dispatch_packet_t packet{};
  packet.header = header_of(HSA_PACKET_TYPE_KERNEL_DISPATCH);
  packet.setup = 1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;
  packet.workgroup_size_x = grid.threads;
  packet.grid_size_x = grid.blocks * grid.threads;
  packet.workgroup_size_y = packet.workgroup_size_z = 1;
  packet.grid_size_y = packet.grid_size_z = 1;
  packet.kernel_object = kernel.object;
  packet.group_segment_size = kernel.group_bytes;
  packet.private_segment_size = kernel.private_bytes;
  packet.kernarg_address = kernarg;
  packet.completion_signal = done;
  return packet;
}

/// Puts a packet of any type into the queue.
template <typename Packet>
void submit(hsa_queue_t* queue, const Packet& packet) {
  const uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
  // In a full ring, our slot still holds packet number index - size.
  while (index >= hsa_queue_load_read_index_scacquire(queue) + queue->size) {
    std::this_thread::yield();
  }

  uint32_t words[16];
  static_assert(sizeof(packet) == sizeof(words));
  std::memcpy(words, &packet, sizeof(words));
  uint32_t* slot = static_cast<uint32_t*>(queue->base_address) + index % queue->size * 16;
  std::copy(words + 1, words + 16, slot + 1);
  __atomic_store_n(slot, words[0], __ATOMIC_RELEASE);
  hsa_signal_store_screlease(queue->doorbell_signal, static_cast<hsa_signal_value_t>(index));
}

/// Returns when the signal has come down to 0.
inline void wait_for(hsa_signal_t signal) {
  hsa_signal_value_t value = 1;
  while (value > 0) {
    value = hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                      HSA_WAIT_STATE_BLOCKED);
  }
  if (value == 0) return;
  std::fprintf(stderr, "A signal is below 0: a copy failed, or too many commands name it.\n");
  std::exit(1);
}
