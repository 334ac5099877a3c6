#include <algorithm>
#include <array>
#include <cstring>
#include <map>

#include "handle_table.hpp"
#include "memory.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

struct Pool {
  /// By hipMemPoolAttr. Every kind of reuse starts as allowed.
  std::array<std::uint64_t, hipMemPoolAttrUsedMemHigh + 1> attributes{0, 1, 1, 1};

  void add_used(std::uint64_t bytes) {
    for (const int current : {hipMemPoolAttrReservedMemCurrent, hipMemPoolAttrUsedMemCurrent}) {
      attributes[current] += bytes;
      attributes[current + 1] = std::max(attributes[current + 1], attributes[current]);
    }
  }
};

using Pools = HandleTable<hipMemPool_t, Pool>;

struct Loans {
  std::mutex mutex;  ///< For the pools' attributes too.
  std::map<void*, std::pair<std::shared_ptr<Pool>, std::size_t>> lent;
  std::map<int, hipMemPool_t> default_pools;
};

Loans& loans() { return lasting<Loans>(); }

hipError_t give_back(void* pointer) {
  const std::lock_guard lock(loans().mutex);
  if (const auto loan = loans().lent.extract(pointer))
    loan.mapped().first->add_used(-loan.mapped().second);
  return release_on_device(pointer);
}

hipError_t change_owner([[maybe_unused]] const void* pointer) {
  if constexpr (checker::enabled) checker::note_change_of_owner(pointer);
  return hipSuccess;
}

/// The size of the attribute's value, or 0 if there is no such attribute.
std::size_t bytes_of(hipMemPoolAttr attribute) {
  if (attribute < hipMemPoolReuseFollowEventDependencies || attribute > hipMemPoolAttrUsedMemHigh)
    return 0;
  return attribute < hipMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(std::uint64_t);
}

}  // namespace
}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  if (pool == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = check_ordinal(device)) return error;
  const std::lock_guard lock(loans().mutex);
  hipMemPool_t& own = loans().default_pools[device];
  if (own == nullptr) own = Pools::get().add(std::make_shared<Pool>());
  *pool = own;
  return hipSuccess;
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  if (pool == nullptr || properties == nullptr ||
      properties->allocType != hipMemAllocationTypePinned ||
      properties->location.type != hipMemLocationTypeDevice ||
      check_ordinal(properties->location.id) != hipSuccess) {
    return record(hipErrorInvalidValue);
  }
  *pool = Pools::get().add(std::make_shared<Pool>());
  return hipSuccess;
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  const std::lock_guard lock(loans().mutex);
  for (const auto& [device, own] : loans().default_pools) {
    if (own == pool) return record(hipErrorInvalidValue);
  }
  return record(Pools::get().remove(pool) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  const std::shared_ptr<Pool> found = Pools::get().find(pool);
  if (!found || value == nullptr || bytes_of(attribute) == 0 ||
      attribute == hipMemPoolAttrReservedMemCurrent || attribute == hipMemPoolAttrUsedMemCurrent) {
    return record(hipErrorInvalidValue);
  }
  const std::lock_guard lock(loans().mutex);
  std::memcpy(&found->attributes[attribute], value, bytes_of(attribute));
  return hipSuccess;
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  const std::shared_ptr<Pool> found = Pools::get().find(pool);
  if (!found || value == nullptr || bytes_of(attribute) == 0) return record(hipErrorInvalidValue);
  const std::lock_guard lock(loans().mutex);
  std::memcpy(value, &found->attributes[attribute], bytes_of(attribute));
  return hipSuccess;
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, std::size_t /*bytes*/) {
  return record(Pools::get().find(pool) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  std::shared_ptr<Stream> in;
  if (const hipError_t error = find_stream(stream, in, hipErrorInvalidHandle)) return error;
  const std::shared_ptr<Pool> found = Pools::get().find(pool);
  if (!found) return record(hipErrorInvalidValue);
  if (const hipError_t error = allocate_on_device(pointer, bytes)) return error;
  const std::lock_guard lock(loans().mutex);
  loans().lent[*pointer] = {found, bytes};
  found->add_used(bytes);
  return in->submit(hipladder::checker::pool_allocation,
                    [lent = *pointer](Device& /*device*/) { return change_owner(lent); });
}

hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t stream) {
  std::shared_ptr<Stream> in;
  hipMemPool_t pool = nullptr;
  if (const hipError_t error = find_stream(stream, in, hipErrorInvalidHandle)) return error;
  hipDeviceGetDefaultMemPool(&pool, ordinal_of(*in->device));
  return hipMallocFromPoolAsync(pointer, bytes, pool, stream);
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  std::shared_ptr<Stream> in;
  if (const hipError_t error = find_stream(stream, in, hipErrorInvalidHandle)) return error;
  if (in->capture() == nullptr) {
    return in->submit("free", [=](Device& /*device*/) {
      change_owner(pointer);
      return give_back(pointer);
    });
  }
  // Every launch of the graph uses the same address, so the memory goes when the graph does.
  const std::shared_ptr<void> kept(pointer, give_back);
  return in->submit("free", [kept](Device& /*device*/) { return change_owner(kept.get()); });
}
