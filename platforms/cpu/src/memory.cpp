// Allocations and copies. Device memory is host memory that the runtime keeps account of.
#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>

#include "device.hpp"
#include "limits.hpp"
#include "machine.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

enum class Space { device, pinned_host };

/// Where a range of bytes lies with respect to the allocations.
enum class Placement { untracked, inside, overruns };

class Heap {
 public:
  hipError_t allocate(void** pointer, std::size_t bytes, Space space) {
    if (pointer == nullptr) return hipErrorInvalidValue;
    *pointer = nullptr;
    if (current_device() == nullptr) return hipErrorNoDevice;
    if (bytes == 0) return hipSuccess;

    const std::lock_guard lock(mutex_);
    if (bytes > memory_capacity() - used_bytes_) return hipErrorOutOfMemory;
    if (posix_memalign(pointer, memory_alignment, bytes) != 0) return hipErrorOutOfMemory;
    allocations_[address_of(*pointer)] = {bytes, space};
    used_bytes_ += bytes;
    return hipSuccess;
  }

  hipError_t release(void* pointer, Space space) {
    if (pointer == nullptr) return hipSuccess;
    const std::lock_guard lock(mutex_);
    const auto found = allocations_.find(address_of(pointer));
    if (found == allocations_.end() || found->second.space != space) return hipErrorInvalidValue;
    used_bytes_ -= found->second.bytes;
    allocations_.erase(found);
    std::free(pointer);
    return hipSuccess;
  }

  Placement place(const void* pointer, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto above = allocations_.upper_bound(address_of(pointer));
    if (above == allocations_.begin()) return Placement::untracked;
    const auto& [start, allocation] = *std::prev(above);
    const std::size_t offset = address_of(pointer) - start;
    if (offset >= allocation.bytes) return Placement::untracked;
    return bytes <= allocation.bytes - offset ? Placement::inside : Placement::overruns;
  }

  std::size_t free_bytes() {
    const std::lock_guard lock(mutex_);
    return memory_capacity() - used_bytes_;
  }

 private:
  struct Allocation {
    std::size_t bytes;
    Space space;
  };

  static std::uintptr_t address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  }

  std::mutex mutex_;
  std::map<std::uintptr_t, Allocation> allocations_;
  std::size_t used_bytes_ = 0;
};

// Never destroyed, so that a program's static objects can still free their buffers at exit.
Heap& heap() {
  static auto* const instance = new Heap;
  return *instance;
}

}  // namespace
}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (free_bytes != nullptr) *free_bytes = heap().free_bytes();
  if (total_bytes != nullptr) *total_bytes = memory_capacity();
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, std::size_t bytes) {
  return record(heap().allocate(pointer, bytes, Space::device));
}

hipError_t hipMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
  if (flags != hipMemAttachGlobal && flags != hipMemAttachHost) return record(hipErrorInvalidValue);
  return hipMalloc(pointer, bytes);
}

hipError_t hipHostMalloc(void** pointer, std::size_t bytes, unsigned flags) {
  constexpr unsigned contradictory = hipHostMallocCoherent | hipHostMallocNonCoherent;
  if ((flags & contradictory) == contradictory) return record(hipErrorInvalidValue);
  return record(heap().allocate(pointer, bytes, Space::pinned_host));
}

hipError_t hipFree(void* pointer) { return record(heap().release(pointer, Space::device)); }

hipError_t hipHostFree(void* pointer) {
  return record(heap().release(pointer, Space::pinned_host));
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  if (const hipError_t error = hipStreamSynchronize(nullptr)) return error;
  return hipMemcpyAsync(to, from, bytes, kind, nullptr);
}

hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault) {
    return record(hipErrorInvalidMemcpyDirection);
  }
  if (bytes == 0) return hipSuccess;
  if (to == nullptr || from == nullptr || heap().place(to, bytes) == Placement::overruns ||
      heap().place(from, bytes) == Placement::overruns) {
    return record(hipErrorInvalidValue);
  }
  std::memmove(to, from, bytes);
  return hipSuccess;
}

hipError_t hipMemset(void* to, int byte, std::size_t bytes) {
  return hipMemsetAsync(to, byte, bytes, nullptr);
}

hipError_t hipMemsetAsync(void* to, int byte, std::size_t bytes, hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  if (bytes == 0) return hipSuccess;
  if (heap().place(to, bytes) != Placement::inside) return record(hipErrorInvalidValue);
  std::memset(to, byte, bytes);
  return hipSuccess;
}
