// Plain HSA, so that the tests run on AMD's runtime too.
#pragma once

#include <fcntl.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace hipladder::hsa_test {

inline void must(hsa_status_t status, int line = __builtin_LINE()) {
  if (status == HSA_STATUS_SUCCESS) return;
  throw std::runtime_error("status " + std::to_string(status) + " in line " + std::to_string(line));
}

template <typename Handle>
hsa_status_t collect(Handle handle, void* all) {
  static_cast<std::vector<Handle>*>(all)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

template <typename T, typename Handle, typename Attribute, typename Given>
T info(hsa_status_t (*query)(Handle, Attribute, void*), Handle handle, Given attribute) {
  T value{};
  must(query(handle, static_cast<Attribute>(attribute), &value));
  return value;
}

inline std::vector<hsa_agent_t> agents_of(hsa_device_type_t type) {
  std::vector<hsa_agent_t> all, chosen;
  must(hsa_iterate_agents(collect<hsa_agent_t>, &all));
  for (const hsa_agent_t agent : all) {
    if (info<hsa_device_type_t>(hsa_agent_get_info, agent, HSA_AGENT_INFO_DEVICE) == type)
      chosen.push_back(agent);
  }
  return chosen;
}

/// With no flags, it is the pool of LDS.
inline hsa_amd_memory_pool_t pool_of(hsa_agent_t agent, uint32_t flag) {
  std::vector<hsa_amd_memory_pool_t> pools;
  must(hsa_amd_agent_iterate_memory_pools(agent, collect<hsa_amd_memory_pool_t>, &pools));
  for (const hsa_amd_memory_pool_t pool : pools) {
    const auto flags =
        info<uint32_t>(hsa_amd_memory_pool_get_info, pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS);
    if (flag != 0 ? (flags & flag) != 0 : flags == 0) return pool;
  }
  throw std::runtime_error("there is no such pool");
}

inline hsa_signal_t new_signal(hsa_signal_value_t value = 1) {
  hsa_signal_t signal{};
  must(hsa_signal_create(value, 0, nullptr, &signal));
  return signal;
}

inline void await(hsa_signal_t signal) {
  while (hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                   HSA_WAIT_STATE_BLOCKED) >= 1) {
  }
}

constexpr uint16_t header_of(hsa_packet_type_t type, bool has_barrier_bit = true) {
  return type | has_barrier_bit << HSA_PACKET_HEADER_BARRIER |
         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
}

inline hsa_barrier_and_packet_t barrier(const std::vector<hsa_signal_t>& dependencies,
                                        hsa_signal_t completion = {},
                                        hsa_packet_type_t type = HSA_PACKET_TYPE_BARRIER_AND) {
  hsa_barrier_and_packet_t packet{};
  packet.header = header_of(type);
  for (std::size_t i = 0; i < dependencies.size(); ++i) packet.dep_signal[i] = dependencies[i];
  packet.completion_signal = completion;
  return packet;
}

template <typename Packet>
Packet* slot_of(hsa_queue_t* queue, uint64_t index) {
  return static_cast<Packet*>(queue->base_address) + index % queue->size;
}

template <typename Packet>
void publish(Packet* slot, const Packet& packet) {
  std::memcpy(&slot->header + 1, &packet.header + 1, sizeof packet - sizeof packet.header);
  __atomic_store_n(&slot->header, packet.header, __ATOMIC_RELEASE);
}

template <typename Packet>
void submit(hsa_queue_t* queue, const Packet& packet) {
  const uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
  while (index - hsa_queue_load_read_index_scacquire(queue) >= queue->size) {
  }
  publish(slot_of<Packet>(queue, index), packet);
  hsa_signal_store_screlease(queue->doorbell_signal, static_cast<hsa_signal_value_t>(index));
}

/// The last GPU, with kernels.hip and a queue. Shutting the runtime down frees its memory.
struct Launcher {
  explicit Launcher(const std::string& version = "5") {
    const std::string name =
        info<std::array<char, 64>>(hsa_agent_get_info, gpu, HSA_AGENT_INFO_NAME).data();
    const int file =
        open((CODE_OBJECT_FOLDER "/" + name + "_" + version + ".hsaco").c_str(), O_RDONLY);
    must(hsa_code_object_reader_create_from_file(file, &reader));
    close(file);
    must(hsa_executable_create_alt(HSA_PROFILE_BASE, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT,
                                   nullptr, &executable));
    must(hsa_executable_load_agent_code_object(executable, gpu, reader, nullptr, nullptr));
    must(hsa_executable_freeze(executable, nullptr));
  }

  Launcher(const Launcher&) = delete;
  ~Launcher() {
    for (hsa_queue_t* const made : queues) hsa_queue_destroy(made);
    hsa_executable_destroy(executable);
    hsa_code_object_reader_destroy(reader);
  }

  [[nodiscard]] hsa_queue_t* new_queue(void (*on_error)(hsa_status_t, hsa_queue_t*,
                                                        void*) = nullptr,
                                       void* data = nullptr) const {
    hsa_queue_t* made = nullptr;
    must(hsa_queue_create(gpu, 64, HSA_QUEUE_TYPE_MULTI, on_error, data, UINT32_MAX, UINT32_MAX,
                          &made));
    return queues.emplace_back(made);
  }

  /// Zeros in the host's memory, which the GPU may use unless told otherwise.
  template <typename T = unsigned>
  [[nodiscard]] T* allocate(std::size_t count = 64, bool is_reachable = true) const {
    void* memory = nullptr;
    must(hsa_amd_memory_pool_allocate(host_pool, count * sizeof(T), 0, &memory));
    if (is_reachable) must(hsa_amd_agents_allow_access(1, &gpu, nullptr, memory));
    return static_cast<T*>(std::memset(memory, 0, count * sizeof(T)));
  }

  [[nodiscard]] unsigned* allocate_on_gpu(std::size_t count = 64) const {
    void* memory = nullptr;
    must(hsa_amd_memory_pool_allocate(gpu_pool, count * sizeof(unsigned), 0, &memory));
    return static_cast<unsigned*>(memory);
  }

  template <typename T = uint32_t>
  [[nodiscard]] T symbol_info(const std::string& name,
                              hsa_executable_symbol_info_t attribute) const {
    hsa_executable_symbol_t symbol{};
    must(hsa_executable_get_symbol_by_name(executable, name.c_str(), &gpu, &symbol));
    return info<T>(hsa_executable_symbol_get_info, symbol, attribute);
  }

  struct Arguments {
    unsigned* numbers;
    unsigned amount = 1;
  };

  /// One workgroup of 64, with a kernarg block of its own that has no hidden arguments yet.
  [[nodiscard]] hsa_kernel_dispatch_packet_t dispatch(const std::string& kernel,
                                                      Arguments arguments,
                                                      hsa_signal_t completion = {}) const {
    const std::string name = kernel + ".kd";
    hsa_kernel_dispatch_packet_t packet{};
    packet.header = header_of(HSA_PACKET_TYPE_KERNEL_DISPATCH);
    packet.setup = 1;
    packet.grid_size_x = packet.workgroup_size_x = 64;
    packet.grid_size_y = packet.grid_size_z = packet.workgroup_size_y = packet.workgroup_size_z = 1;
    packet.group_segment_size =
        symbol_info(name, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE);
    packet.private_segment_size =
        symbol_info(name, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE);
    packet.kernel_object = symbol_info<uint64_t>(name, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT);
    packet.kernarg_address = std::memcpy(allocate<char>(512), &arguments, sizeof arguments);
    packet.completion_signal = completion;
    return packet;
  }

  void run(hsa_kernel_dispatch_packet_t packet) const {
    packet.completion_signal = new_signal();
    submit(queue, packet);
    await(packet.completion_signal);
  }

  const hsa_agent_t cpu = agents_of(HSA_DEVICE_TYPE_CPU).at(0);
  const hsa_agent_t gpu = agents_of(HSA_DEVICE_TYPE_GPU).back();
  const hsa_amd_memory_pool_t host_pool =
      pool_of(cpu, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT);
  const hsa_amd_memory_pool_t gpu_pool =
      pool_of(gpu, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED);
  mutable std::vector<hsa_queue_t*> queues;
  hsa_queue_t* const queue = new_queue();
  hsa_code_object_reader_t reader{};
  hsa_executable_t executable{};
};

/// The first hidden arguments of version 5, which follow a kernel's own.
struct HiddenSizes {
  uint32_t blocks[3];
  uint16_t threads[3];
};

}  // namespace hipladder::hsa_test
