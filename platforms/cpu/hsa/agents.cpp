// The agents and their ISAs.
#include "agents.hpp"

#include <array>
#include <string>

#include "platforms/cpu/src/grid.hpp"
#include "platforms/cpu/src/machine.hpp"

namespace hipladder::cpu::hsa {
namespace {

using std::uint32_t;

constexpr std::array<std::uint16_t, 3> most_workgroup{max_block_threads, max_block_threads,
                                                      max_block_threads};
constexpr hsa_dim3_t most_grid{INT32_MAX, UINT16_MAX, UINT16_MAX};

// Programs may have newer headers than this was built with.
enum NewerAgentInfo {
  timestamp_frequency = 0xa016,
  microcode_version = 0xa108,
  sdma_microcode_version,
  iommu_support = 0xa110,
  nearest_cpu = 0xa113,
  memory_properties
};

template <std::size_t bytes>
void answer_text(void* value, const std::string& text) {
  std::array<char, bytes> padded{};
  text.copy(padded.data(), bytes - 1);
  answer(value, padded);
}

/// What the CPU, which runs no kernels, says is zero.
void describe_dispatches(const Device* gpu, int attribute, void* value) {
  const auto of_gpu = [&](auto number) {
    answer(value, gpu != nullptr ? number : decltype(number){});
  };
  const uint32_t lanes = gpu != nullptr ? gpu->wave_size : 1;
  switch (attribute) {
    case HSA_AGENT_INFO_FEATURE:
      return of_gpu(uint32_t{HSA_AGENT_FEATURE_KERNEL_DISPATCH});
    case HSA_AGENT_INFO_FAST_F16_OPERATION:
      return of_gpu(true);
    case HSA_AGENT_INFO_WAVEFRONT_SIZE:
      return of_gpu(lanes);
    case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
      return of_gpu(most_workgroup);
    case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE:
      return of_gpu(max_block_threads);
    case HSA_AGENT_INFO_GRID_MAX_DIM:
      return of_gpu(most_grid);
    case HSA_AGENT_INFO_GRID_MAX_SIZE:
      return of_gpu(UINT32_MAX);
    case HSA_AGENT_INFO_FBARRIER_MAX_SIZE:
      return of_gpu(uint32_t{32});
    case HSA_AGENT_INFO_QUEUES_MAX:
      return of_gpu(most_queues);
    case HSA_AGENT_INFO_QUEUE_MIN_SIZE:
      return of_gpu(fewest_packets);
    case HSA_AGENT_INFO_QUEUE_MAX_SIZE:
      return of_gpu(most_packets);
    case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU:
      return of_gpu(multiprocessor_threads / lanes);
    case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU:
      return of_gpu(lanes / 16);
    case HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES:
    case HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE:
      return of_gpu(uint32_t{1});
    default:
      require(false);
  }
}

void describe_agent(const Agent& agent, int attribute, void* value) {
  const Device* const gpu = agent.device;
  switch (attribute) {
    case HSA_AGENT_INFO_NAME:
      return answer_text<64>(value, gpu != nullptr ? gpu->gpu : "CPU");
    case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
      return answer_text<64>(value, gpu != nullptr ? gpu->name() : "CPU");
    case HSA_AGENT_INFO_VENDOR_NAME:
      return answer_text<64>(value, gpu != nullptr ? "AMD" : "CPU");
    case HSA_AMD_AGENT_INFO_UUID:  // As for a device that has none.
      return answer_text<sizeof "GPU-XX">(value, gpu != nullptr ? "GPU-XX" : "CPU-XX");
    case HSA_AGENT_INFO_DEVICE:
      return answer(value, gpu != nullptr ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
    case HSA_AGENT_INFO_PROFILE:
      return answer(value, gpu != nullptr ? HSA_PROFILE_BASE : HSA_PROFILE_FULL);
    case HSA_AGENT_INFO_ISA:
      return answer(value, hsa_isa_t{gpu != nullptr ? agent.handle.handle : 0});
    case HSA_AGENT_INFO_MACHINE_MODEL:
      return answer(value, HSA_MACHINE_MODEL_LARGE);
    case HSA_AGENT_INFO_DEFAULT_FLOAT_ROUNDING_MODE:
    case HSA_AGENT_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES:
      return answer(value, HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR);
    case HSA_AGENT_INFO_QUEUE_TYPE:
      return answer<hsa_queue_type32_t>(value, HSA_QUEUE_TYPE_MULTI);
    case HSA_AGENT_INFO_NODE:
    case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID:
      return answer<uint32_t>(value, agent.handle.handle - 1);
    case HSA_AGENT_INFO_VERSION_MAJOR:
    case HSA_AGENT_INFO_VERSION_MINOR:
      return answer<std::uint16_t>(value, 1);
    case HSA_AGENT_INFO_EXTENSIONS:
      return answer(value, std::array<std::uint8_t, 128>{});
    case HSA_AGENT_INFO_CACHE_SIZE:
      return answer(value, std::array<uint32_t, 4>{});
    case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
      return answer(value, gpu != nullptr ? multiprocessor_count() : worker_count());
    case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
      return answer<uint32_t>(value, 64);
    case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
    case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS:
      return answer(value, false);
    case timestamp_frequency:
      return answer<std::uint64_t>(value, 1'000'000'000);
    case nearest_cpu:
      return answer(value, agents().front().handle);
    case memory_properties:
      return answer(value, std::array<std::uint8_t, 8>{});
    case HSA_AMD_AGENT_INFO_BDFID:
    case HSA_AMD_AGENT_INFO_CHIP_ID:
    case HSA_AMD_AGENT_INFO_ASIC_REVISION:
    case HSA_AMD_AGENT_INFO_DOMAIN:
    case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
    case HSA_AMD_AGENT_INFO_MAX_ADDRESS_WATCH_POINTS:
    case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
    case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
    case microcode_version:
    case sdma_microcode_version:
    case iommu_support:
      return answer<uint32_t>(value, 0);  // Only hardware has these.
    default:
      describe_dispatches(gpu, attribute, value);
  }
}

/// An ISA, and its one kind of wavefront, have the handle of their agent.
const Device& device_of(std::uint64_t handle, int if_missing) {
  require(handle >= 2 && handle <= agents().size(), if_missing);
  return *agents()[handle - 1].device;
}

std::string isa_name(const Device& gpu) { return std::string("amdgcn-amd-amdhsa--") + gpu.gpu; }

void describe_isa(const Device& gpu, hsa_isa_info_t attribute, void* value) {
  switch (attribute) {
    case HSA_ISA_INFO_NAME_LENGTH:
      return answer<uint32_t>(value, isa_name(gpu).size() + 1);
    case HSA_ISA_INFO_NAME:
      return void(std::memcpy(value, isa_name(gpu).c_str(), isa_name(gpu).size() + 1));
    case HSA_ISA_INFO_MACHINE_MODELS:
      return answer(value, std::array{false, true});
    case HSA_ISA_INFO_PROFILES:
      return answer(value, std::array{true, false});
    case HSA_ISA_INFO_DEFAULT_FLOAT_ROUNDING_MODES:
    case HSA_ISA_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES:
      return answer(value, std::array{false, false, true});
    case HSA_ISA_INFO_FAST_F16_OPERATION:
      return answer(value, true);
    case HSA_ISA_INFO_WORKGROUP_MAX_DIM:
      return answer(value, most_workgroup);
    case HSA_ISA_INFO_WORKGROUP_MAX_SIZE:
      return answer(value, max_block_threads);
    case HSA_ISA_INFO_GRID_MAX_DIM:
      return answer(value, most_grid);
    case HSA_ISA_INFO_GRID_MAX_SIZE:
      return answer<std::uint64_t>(value, UINT64_MAX);
    case HSA_ISA_INFO_FBARRIER_MAX_SIZE:
      return answer<uint32_t>(value, 32);
    default:
      require(false);
  }
}

}  // namespace

const std::vector<Agent>& agents() {
  struct Agents : std::vector<Agent> {
    Agents() {
      push_back({{1}, nullptr});
      const Devices gpus = agent_devices();
      for (int i = 0; i < gpus.count; ++i) push_back({{size() + 1}, gpus.devices[i]});
    }
  };
  return lasting<Agents>();
}

const Agent& agent_of(hsa_agent_t handle) {
  require(handle.handle - 1 < agents().size(), HSA_STATUS_ERROR_INVALID_AGENT);
  return agents()[handle.handle - 1];
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu::hsa;

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void*), void* data) {
  return api_call([&] {
    require(callback != nullptr);
    for (const Agent& agent : agents()) go_on_after(callback(agent.handle, data));
  });
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe_agent(agent_of(agent), attribute, value);
  });
}

// No agent tells of a cache.
hsa_status_t hsa_agent_iterate_caches(hsa_agent_t agent,
                                      hsa_status_t (*callback)(hsa_cache_t, void*),
                                      void* /*data*/) {
  return api_call([&] {
    agent_of(agent);
    require(callback != nullptr);
  });
}

hsa_status_t hsa_cache_get_info(hsa_cache_t /*cache*/, hsa_cache_info_t /*attribute*/,
                                void* /*value*/) {
  return api_call([] { require(false, HSA_STATUS_ERROR_INVALID_CACHE); });
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*callback)(hsa_isa_t, void*),
                                    void* data) {
  return api_call([&] {
    require(callback != nullptr);
    if (agent_of(agent).device != nullptr) go_on_after(callback({agent.handle}, data));
  });
}

hsa_status_t hsa_isa_from_name(const char* name, hsa_isa_t* isa) {
  return api_call([&] {
    require(name != nullptr && isa != nullptr);
    for (const Agent& agent : agents()) {
      if (agent.device != nullptr && isa_name(*agent.device) == name)
        return void(isa->handle = agent.handle.handle);
    }
    require(false, HSA_STATUS_ERROR_INVALID_ISA_NAME);
  });
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe_isa(device_of(isa.handle, HSA_STATUS_ERROR_INVALID_ISA), attribute, value);
  });
}

hsa_status_t hsa_isa_iterate_wavefronts(hsa_isa_t isa,
                                        hsa_status_t (*callback)(hsa_wavefront_t, void*),
                                        void* data) {
  return api_call([&] {
    require(callback != nullptr);
    device_of(isa.handle, HSA_STATUS_ERROR_INVALID_ISA);
    go_on_after(callback({isa.handle}, data));
  });
}

hsa_status_t hsa_wavefront_get_info(hsa_wavefront_t wavefront, hsa_wavefront_info_t attribute,
                                    void* value) {
  return api_call([&] {
    require(value != nullptr && attribute == HSA_WAVEFRONT_INFO_SIZE);
    answer(value, device_of(wavefront.handle, HSA_STATUS_ERROR_INVALID_WAVEFRONT).wave_size);
  });
}
