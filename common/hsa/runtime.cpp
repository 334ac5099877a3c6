#include "common/hsa/runtime.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "common/hsa/check.hpp"
#include "common/hsa/code_object.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hsa {
namespace {

[[noreturn]] void fail_for_no_device(const std::string& cause) {
  throw Error(
      ExitCode::no_device,
      fmt::format("found no device ({}). Check ROCR_VISIBLE_DEVICES. A build for an AMD GPU "
                  "also needs access to /dev/kfd (the render group); with no GPU, use the "
                  "cpu preset.",
                  cause));
}

/// HSA lists things by calling back for each. This callback appends them to a vector.
template <typename Handle>
hsa_status_t collect(Handle handle, void* vector) {
  static_cast<std::vector<Handle>*>(vector)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

template <typename T, typename Attribute>
T agent_info(hsa_agent_t agent, Attribute attribute) {
  T value{};
  HSA_CHECK(hsa_agent_get_info(agent, static_cast<hsa_agent_info_t>(attribute), &value));
  return value;
}

template <typename T>
T pool_info(hsa_amd_memory_pool_t pool, hsa_amd_memory_pool_info_t attribute) {
  T value{};
  HSA_CHECK(hsa_amd_memory_pool_get_info(pool, attribute, &value));
  return value;
}

std::vector<hsa_agent_t> agents_of_type(hsa_device_type_t type) {
  std::vector<hsa_agent_t> all;
  HSA_CHECK(hsa_iterate_agents(collect<hsa_agent_t>, &all));
  std::vector<hsa_agent_t> agents;
  for (const hsa_agent_t agent : all) {
    if (agent_info<hsa_device_type_t>(agent, HSA_AGENT_INFO_DEVICE) == type)
      agents.push_back(agent);
  }
  return agents;
}

/// The first pool of `agent` that can be allocated from and has one of `flags`.
std::optional<hsa_amd_memory_pool_t> find_pool(hsa_agent_t agent, std::uint32_t flags) {
  std::vector<hsa_amd_memory_pool_t> pools;
  HSA_CHECK(hsa_amd_agent_iterate_memory_pools(agent, collect<hsa_amd_memory_pool_t>, &pools));
  for (const hsa_amd_memory_pool_t pool : pools) {
    if (pool_info<hsa_amd_segment_t>(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT) ==
            HSA_AMD_SEGMENT_GLOBAL &&
        pool_info<bool>(pool, HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED) &&
        (pool_info<std::uint32_t>(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS) & flags) != 0) {
      return pool;
    }
  }
  return std::nullopt;
}

/// The first CPU agent that has such a pool, and the pool.
std::pair<hsa_agent_t, hsa_amd_memory_pool_t> find_host_pool(std::uint32_t flags) {
  for (const hsa_agent_t cpu : agents_of_type(HSA_DEVICE_TYPE_CPU)) {
    if (const auto pool = find_pool(cpu, flags)) return {cpu, *pool};
  }
  throw Error(ExitCode::runtime_failure,
              "HSA offers no pool of host memory for the GPU. Check that rocminfo lists one.");
}

std::vector<std::string> isas_of(hsa_agent_t agent) {
  std::vector<hsa_isa_t> isas;
  HSA_CHECK(hsa_agent_iterate_isas(agent, collect<hsa_isa_t>, &isas));
  std::vector<std::string> names;
  for (const hsa_isa_t isa : isas) {
    std::uint32_t length = 0;
    HSA_CHECK(hsa_isa_get_info_alt(isa, HSA_ISA_INFO_NAME_LENGTH, &length));
    std::vector<char> name(length + 1);  // Releases differ on whether the length counts a NUL.
    HSA_CHECK(hsa_isa_get_info_alt(isa, HSA_ISA_INFO_NAME, name.data()));
    names.push_back(without_triple(name.data()));
  }
  return names;
}

Gpu examine(hsa_agent_t agent, unsigned index) {
  using Name = std::array<char, 64>;
  const std::string architecture = agent_info<Name>(agent, HSA_AGENT_INFO_NAME).data();
  const std::string product = agent_info<Name>(agent, HSA_AMD_AGENT_INFO_PRODUCT_NAME).data();

  const auto [host, host_pool] = find_host_pool(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED);
  const hsa_amd_memory_pool_t kernarg_pool =
      find_host_pool(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT).second;
  // Coarse-grained memory is coherent only between kernels, which lets the GPU cache it. Some
  // integrated GPUs have none, and work in the host's.
  const hsa_amd_memory_pool_t device_pool =
      find_pool(agent, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED).value_or(kernarg_pool);

  return {{HIPLADDER_PLATFORM, index, product.empty() ? architecture : product, architecture,
           agent_info<std::uint32_t>(agent, HSA_AGENT_INFO_WAVEFRONT_SIZE),
           pool_info<std::size_t>(device_pool, HSA_AMD_MEMORY_POOL_INFO_SIZE)},
          agent,
          isas_of(agent),
          device_pool,
          kernarg_pool,
          host,
          host_pool};
}

}  // namespace

Runtime::Runtime() {
  const hsa_status_t status = hsa_init();
  if (status != HSA_STATUS_SUCCESS) {
    // The runtime's words for a missing driver are "out of resources", which would mislead.
    fail_for_no_device(fmt::format("hsa_init returned {:#x}", static_cast<unsigned>(status)));
  }
}

Runtime::~Runtime() { hsa_shut_down(); }

std::vector<DeviceInfo> Runtime::devices() const {
  std::vector<DeviceInfo> devices;
  for (const hsa_agent_t agent : agents_of_type(HSA_DEVICE_TYPE_GPU)) {
    devices.push_back(examine(agent, static_cast<unsigned>(devices.size())).info);
  }
  if (devices.empty()) fail_for_no_device("HSA lists no GPU agent");
  return devices;
}

Gpu Runtime::gpu(unsigned index) const {
  require_device(devices(), index);
  return examine(agents_of_type(HSA_DEVICE_TYPE_GPU)[index], index);
}

}  // namespace hipladder::hsa
