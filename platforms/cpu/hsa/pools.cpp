// The kinds of memory that each agent offers.
#include "pools.hpp"

#include "platforms/cpu/src/machine.hpp"

namespace hipladder::cpu::hsa {
namespace {

constexpr std::uint64_t first_handle = 0x100;

// Programs may have newer headers than this was built with.
enum NewerPoolInfo { location = 17, recommended_granule };

struct Pools : std::vector<Pool> {
  Pools() {
    constexpr auto fine = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
    for (const Agent& agent : agents()) {
      if (agent.device == nullptr) {
        push_back({&agent, fine});
        push_back({&agent, fine | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT});
      }
      push_back({&agent, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED});
      if (agent.device != nullptr) push_back({&agent, 0});
    }
  }
};

/// The attributes that regions and pools share have the same numbers.
void describe(const Pool& pool, int attribute, void* value) {
  const bool is_global = pool.flags != 0;
  switch (attribute) {
    case HSA_REGION_INFO_SEGMENT:
      return answer(value, is_global ? HSA_REGION_SEGMENT_GLOBAL : HSA_REGION_SEGMENT_GROUP);
    case HSA_REGION_INFO_GLOBAL_FLAGS:
      return answer(value, pool.flags);
    case HSA_REGION_INFO_SIZE:
      return answer(value, pool.bytes());
    case HSA_REGION_INFO_ALLOC_MAX_SIZE:
    case HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE:
      return answer(value, is_global ? pool.bytes() : 0);
    case HSA_REGION_INFO_RUNTIME_ALLOC_ALLOWED:
      return answer(value, is_global);
    case HSA_REGION_INFO_RUNTIME_ALLOC_GRANULE:
    case HSA_REGION_INFO_RUNTIME_ALLOC_ALIGNMENT:
    case recommended_granule:
      return answer(value, is_global ? page_bytes : 0);
    case HSA_AMD_REGION_INFO_HOST_ACCESSIBLE:
    case HSA_AMD_MEMORY_POOL_INFO_ACCESSIBLE_BY_ALL:
      return answer(value, pool.is_hosts());
    case location:
      require(is_global);
      return answer<std::uint32_t>(value, pool.is_hosts() ? 0 : 1);
    default:
      require(false);
  }
}

/// As regions, a GPU also lists the host's memory.
template <typename Handle>
hsa_status_t iterate(hsa_agent_t handle, bool lists_hosts, hsa_status_t (*callback)(Handle, void*),
                     void* data) {
  return api_call([&] {
    require(callback != nullptr);
    const Agent& agent = agent_of(handle);
    const Pools& pools = lasting<Pools>();
    for (const bool is_own : {true, false}) {
      for (std::size_t i = 0; i < pools.size(); ++i) {
        const bool is_listed = is_own || (lists_hosts && pools[i].is_hosts());
        if ((pools[i].owner == &agent) == is_own && is_listed)
          go_on_after(callback({first_handle + i}, data));
      }
    }
  });
}

}  // namespace

std::size_t Pool::bytes() const {
  return flags != 0 ? memory_capacity() : owner->device->shared_bytes();
}

const Pool& pool_of(std::uint64_t handle, int if_missing) {
  require(handle - first_handle < lasting<Pools>().size(), if_missing);
  return lasting<Pools>()[handle - first_handle];
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu::hsa;

hsa_status_t hsa_agent_iterate_regions(hsa_agent_t agent,
                                       hsa_status_t (*callback)(hsa_region_t, void*), void* data) {
  return iterate(agent, true, callback, data);
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t, void*), void* data) {
  return iterate(agent, false, callback, data);
}

hsa_status_t hsa_region_get_info(hsa_region_t region, hsa_region_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe(pool_of(region.handle, HSA_STATUS_ERROR_INVALID_REGION), attribute, value);
  });
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t pool,
                                          hsa_amd_memory_pool_info_t attribute, void* value) {
  return api_call([&] {
    require(value != nullptr);
    describe(pool_of(pool.handle, HSA_STATUS_ERROR_INVALID_MEMORY_POOL), attribute, value);
  });
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t handle,
                                                hsa_amd_memory_pool_t pool_handle,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void* value) {
  return api_call([&] {
    require(value != nullptr);
    const Agent& agent = agent_of(handle);
    const Pool& pool = pool_of(pool_handle.handle, HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
    const bool is_linked = pool.owner != &agent && pool.flags != 0;
    if (attribute == HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS)
      return answer<std::uint32_t>(value, is_linked ? 1 : 0);
    if (attribute == HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO) {
      hsa_amd_memory_pool_link_info_t link{};
      if (is_linked) link.link_type = HSA_AMD_LINK_INFO_TYPE_PCIE;
      return answer(value, link);
    }
    require(attribute == HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS);
    answer(value, is_linked              ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                  : pool.owner == &agent ? HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT
                                         : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
  });
}
