// Allocations and copies. Device memory is host memory that the runtime keeps account of.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>

#include "checker.hpp"
#include "device.hpp"
#include "limits.hpp"
#include "machine.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

void* obtain(std::size_t bytes, [[maybe_unused]] Space space) {
  if constexpr (checker::enabled) return checker::allocate(bytes, space);
  void* pointer = nullptr;
  return posix_memalign(&pointer, memory_alignment, bytes) == 0 ? pointer : nullptr;
}

void give_back(void* pointer) {
  if constexpr (checker::enabled) return checker::release(pointer);
  std::free(pointer);
}

/// Whether this could be a __device__ variable, whose address hipGetSymbolAddress gives.
bool is_static(const void* pointer) {
  Dl_info module;
  return dladdr(pointer, &module) != 0;
}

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
    *pointer = obtain(bytes, space);
    if (*pointer == nullptr) return hipErrorOutOfMemory;
    allocations_[address_of(*pointer)] = {*pointer, bytes, space, current_device()};
    used_bytes_ += bytes;
    return hipSuccess;
  }

  hipError_t release(void* pointer, Space space) {
    if (pointer == nullptr) return hipSuccess;
    const std::lock_guard lock(mutex_);
    const auto found = allocations_.find(address_of(pointer));
    if (found == allocations_.end() ||
        (found->second.space == Space::pinned_host) != (space == Space::pinned_host)) {
      if constexpr (checker::enabled) checker::note_refused_release(pointer);
      return hipErrorInvalidValue;
    }
    used_bytes_ -= found->second.bytes;
    allocations_.erase(found);
    give_back(pointer);
    return hipSuccess;
  }

  void release_all(const Device* device) {
    const std::lock_guard lock(mutex_);
    for (auto entry = allocations_.begin(); entry != allocations_.end();) {
      if (entry->second.device != device) {
        ++entry;
        continue;
      }
      used_bytes_ -= entry->second.bytes;
      give_back(entry->second.pointer);
      entry = allocations_.erase(entry);
    }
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
    void* pointer;
    std::size_t bytes;
    Space space;
    const Device* device;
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
  return record(heap().allocate(pointer, bytes, Space::managed));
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

hipError_t hipDeviceReset() {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  current_device()->kernel_failure = hipSuccess;
  heap().release_all(current_device());
  return hipSuccess;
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
  if constexpr (hipladder::checker::enabled)
    hipladder::checker::inspect_copy(to, from, bytes, kind);
  if (to == nullptr || from == nullptr || heap().place(to, bytes) == Placement::overruns ||
      heap().place(from, bytes) == Placement::overruns) {
    return record(hipErrorInvalidValue);
  }
  if constexpr (hipladder::checker::enabled) {
    hipladder::checker::copy(to, from, bytes);
  } else {
    std::memmove(to, from, bytes);
  }
  return hipSuccess;
}

hipError_t hipMemset(void* to, int byte, std::size_t bytes) {
  return hipMemsetAsync(to, byte, bytes, nullptr);
}

hipError_t hipMemsetAsync(void* to, int byte, std::size_t bytes, hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  if (bytes == 0) return hipSuccess;
  if constexpr (hipladder::checker::enabled) hipladder::checker::inspect_fill(to, bytes);
  const Placement placement = heap().place(to, bytes);
  if (placement == Placement::overruns || (placement == Placement::untracked && !is_static(to))) {
    return record(hipErrorInvalidValue);
  }
  if constexpr (hipladder::checker::enabled) {
    hipladder::checker::fill(to, byte, bytes);
  } else {
    std::memset(to, byte, bytes);
  }
  return hipSuccess;
}
