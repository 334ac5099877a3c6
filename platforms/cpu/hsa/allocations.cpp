#include "allocations.hpp"

#include <cstdlib>
#include <map>

#include "commands.hpp"
#include "platforms/cpu/src/memory.hpp"
#include "pools.hpp"

namespace hipladder::cpu::hsa {
namespace {

constexpr unsigned every_agent = ~0U;

struct Allocation {
  enum class Kind { pooled, locked, variable };

  Kind kind;
  std::size_t bytes;
  const Agent* owner;
  unsigned reach;  ///< A bit for each agent.
  unsigned locks = 1;

  [[nodiscard]] Space space() const {
    return owner->device != nullptr ? Space::device : Space::pinned_host;
  }
};

struct Allocations {
  std::mutex mutex;
  std::map<char*, Allocation> by_address;

  /// That which holds the byte, or the end.
  auto holder_of(const void* pointer) {
    char* const byte = static_cast<char*>(const_cast<void*>(pointer));
    const auto above = by_address.upper_bound(byte);
    if (above == by_address.begin()) return by_address.end();
    const auto below = std::prev(above);
    return byte < below->first + below->second.bytes ? below : by_address.end();
  }
};

Allocations& allocations() { return lasting<Allocations>(); }

void tell_checker([[maybe_unused]] void* pointer, [[maybe_unused]] const Allocation& allocation) {
  if constexpr (checker::enabled)
    checker::note_reach(pointer, allocation.reach, (allocation.reach & Agent::cpu_bit) != 0);
}

void add(void* pointer, const Allocation& allocation) {
  const std::lock_guard lock(allocations().mutex);
  allocations().by_address.insert_or_assign(static_cast<char*>(pointer), allocation);
  tell_checker(pointer, allocation);
}

unsigned bits_of(const hsa_agent_t* agents, std::size_t count) {
  unsigned bits = 0;
  for (std::size_t i = 0; i < count; ++i) bits |= agent_of(agents[i]).bit();
  return bits;
}

void allocate(const Pool& pool, std::size_t bytes, unsigned reach, void** pointer) {
  require(pool.flags != 0 && bytes <= pool.bytes(), HSA_STATUS_ERROR_INVALID_ALLOCATION);
  const Allocation allocation{Allocation::Kind::pooled, bytes, pool.owner,
                              reach | pool.owner->bit()};
  require(allocate_pages(pointer, bytes, allocation.space()), HSA_STATUS_ERROR_OUT_OF_RESOURCES);
  add(*pointer, allocation);
  if constexpr (checker::enabled)
    checker::note_grain(*pointer,
                        (pool.flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED) != 0);
}

/// Unlike hipFree, this waits for nothing.
void release(void* pointer, Space space) {
  do_on_host("free", [=] {
    if constexpr (checker::enabled) checker::note_change_of_owner(pointer);
    release_pages(pointer, space);
  });
}

}  // namespace

std::size_t bytes_within_reach(const void* pointer, const Agent& agent) {
  const std::lock_guard lock(allocations().mutex);
  const auto found = allocations().holder_of(pointer);
  if (found == allocations().by_address.end()) return bytes_from_hip(pointer);
  const auto& [start, allocation] = *found;
  if ((allocation.reach & agent.bit()) == 0) return 0;
  return start + allocation.bytes - static_cast<const char*>(pointer);
}

void note_variable(void* pointer, std::size_t bytes, const Agent& agent) {
  add(pointer, {Allocation::Kind::variable, bytes, &agent, agent.bit()});
}

void forget_memory(void* pointer) {
  const std::lock_guard lock(allocations().mutex);
  allocations().by_address.erase(static_cast<char*>(pointer));
}

void* allocate_ring(std::size_t bytes) {
  void* ring = nullptr;
  require(allocate_pages(&ring, bytes, Space::pinned_host), HSA_STATUS_ERROR_OUT_OF_RESOURCES);
  if constexpr (checker::enabled) checker::note_ring(ring);
  return ring;
}

void free_ring(void* ring) { release(ring, Space::pinned_host); }

void free_allocations() {
  const std::lock_guard lock(allocations().mutex);
  for (const auto& [pointer, allocation] : allocations().by_address) {
    if (allocation.kind == Allocation::Kind::pooled) release(pointer, allocation.space());
  }
  allocations().by_address.clear();
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder;
using namespace hipladder::cpu::hsa;

hsa_status_t hsa_memory_allocate(hsa_region_t region, size_t bytes, void** pointer) {
  return api_call([&] {
    require(bytes != 0 && pointer != nullptr);
    const Pool& pool = pool_of(region.handle, HSA_STATUS_ERROR_INVALID_REGION);
    allocate(pool, bytes, pool.is_hosts() ? every_agent : 0, pointer);
  });
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t bytes,
                                          uint32_t /*flags*/, void** pointer) {
  return api_call([&] {
    require(bytes != 0 && pointer != nullptr);
    allocate(pool_of(pool.handle, HSA_STATUS_ERROR_INVALID_MEMORY_POOL), bytes, 0, pointer);
  });
}

hsa_status_t hsa_memory_free(void* pointer) {
  return api_call([&] {
    if (pointer == nullptr) return;
    const std::lock_guard lock(allocations().mutex);
    const auto found = allocations().by_address.find(static_cast<char*>(pointer));
    require(
        found != allocations().by_address.end() && found->second.kind == Allocation::Kind::pooled,
        HSA_STATUS_ERROR_INVALID_ALLOCATION);
    release(pointer, found->second.space());
    allocations().by_address.erase(found);
  });
}

hsa_status_t hsa_amd_memory_pool_free(void* pointer) { return hsa_memory_free(pointer); }

/// Agents that an earlier call has named lose their access.
hsa_status_t hsa_amd_agents_allow_access(uint32_t count, const hsa_agent_t* agents,
                                         const uint32_t* flags, const void* pointer) {
  return api_call([&] {
    require(count != 0 && agents != nullptr && flags == nullptr && pointer != nullptr);
    const std::lock_guard lock(allocations().mutex);
    const auto found = allocations().holder_of(pointer);
    require(found != allocations().by_address.end() ? found->first == pointer
                                                    : cpu::bytes_from_hip(pointer) != 0,
            HSA_STATUS_ERROR_INVALID_ALLOCATION);
    if (found == allocations().by_address.end()) return;  // Every GPU reaches HIP's memory.
    found->second.reach = bits_of(agents, count) | found->second.owner->bit();
    tell_checker(found->first, found->second);
  });
}

hsa_status_t hsa_amd_memory_lock(void* pointer, size_t bytes, hsa_agent_t* agents, int count,
                                 void** for_agents) {
  return api_call([&] {
    require(bytes != 0 && pointer != nullptr && for_agents != nullptr &&
            (agents == nullptr) == (count == 0));
    const unsigned reach = count != 0 ? bits_of(agents, count) | Agent::cpu_bit : every_agent;
    const std::lock_guard lock(allocations().mutex);
    const Allocation fresh{Allocation::Kind::locked, 0, &cpu::hsa::agents().front(), 0};
    const auto [entry, is_new] =
        allocations().by_address.emplace(static_cast<char*>(pointer), fresh);
    Allocation& locked = entry->second;
    if (!is_new) ++locked.locks;
    locked.reach |= reach;
    if (locked.kind == Allocation::Kind::locked && bytes > locked.bytes) {
      locked.bytes = bytes;
      if constexpr (checker::enabled) checker::note_registration(pointer, bytes);
    }
    tell_checker(pointer, locked);
    *for_agents = pointer;
  });
}

hsa_status_t hsa_amd_memory_unlock(void* pointer) {
  return api_call([&] {
    const std::lock_guard lock(allocations().mutex);
    const auto found = allocations().by_address.find(static_cast<char*>(pointer));
    if (found == allocations().by_address.end() || found->second.kind != Allocation::Kind::locked ||
        --found->second.locks != 0) {
      return;
    }
    if constexpr (checker::enabled) checker::note_unregistration(pointer);
    allocations().by_address.erase(found);
  });
}

// These are hints, which AMD's runtime ignores too.

hsa_status_t hsa_memory_register(void* pointer, size_t bytes) {
  return api_call([&] { require(bytes != 0 || pointer == nullptr); });
}

hsa_status_t hsa_memory_deregister(void* /*pointer*/, size_t /*bytes*/) {
  return api_call([] {});
}

hsa_status_t hsa_memory_assign_agent(void* pointer, hsa_agent_t agent,
                                     hsa_access_permission_t access) {
  return api_call([&] {
    require(pointer != nullptr && access >= HSA_ACCESS_PERMISSION_RO &&
            access <= HSA_ACCESS_PERMISSION_RW);
    agent_of(agent);
  });
}
