// Allocations and copies. Device memory is host memory that the runtime keeps account of.
#include "memory.hpp"

#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>

#include "checker.hpp"
#include "device.hpp"
#include "limits.hpp"
#include "machine.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

void* obtain(std::size_t bytes, [[maybe_unused]] Space space, std::size_t alignment) {
  if constexpr (checker::enabled) return checker::allocate(bytes, space);
  void* pointer = nullptr;
  return posix_memalign(&pointer, alignment, bytes) == 0 ? pointer : nullptr;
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

struct Allocation {
  char* pointer;
  std::size_t bytes;
  Space space;
  const Device* device;  ///< Null for HSA's.

  [[nodiscard]] bool holds(const void* first, std::size_t count) const {
    return count <= static_cast<std::size_t>(pointer + bytes - static_cast<const char*>(first));
  }
};

class Heap {
 public:
  hipError_t allocate(void** pointer, std::size_t bytes, Space space) {
    if (pointer == nullptr) return hipErrorInvalidValue;
    *pointer = nullptr;
    if (current_device() == nullptr) return hipErrorNoDevice;
    return allocate(pointer, bytes, space, current_device());
  }

  hipError_t allocate(void** pointer, std::size_t bytes, Space space, const Device* device) {
    if (bytes == 0) return hipSuccess;

    const std::lock_guard lock(mutex_);
    if (bytes > memory_capacity() - used_bytes_) return hipErrorOutOfMemory;
    *pointer = obtain(bytes, space, device != nullptr ? memory_alignment : page_bytes);
    if (*pointer == nullptr) return hipErrorOutOfMemory;
    allocations_[address_of(*pointer)] = {static_cast<char*>(*pointer), bytes, space, device};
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

  /// The allocation that `pointer` points into.
  std::optional<Allocation> find(const void* pointer) {
    const std::lock_guard lock(mutex_);
    const auto above = allocations_.upper_bound(address_of(pointer));
    if (above == allocations_.begin()) return std::nullopt;
    const auto& [start, allocation] = *std::prev(above);
    return address_of(pointer) - start < allocation.bytes ? std::optional(allocation)
                                                          : std::nullopt;
  }

  std::size_t free_bytes() {
    const std::lock_guard lock(mutex_);
    return memory_capacity() - used_bytes_;
  }

 private:
  static std::uintptr_t address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  }

  std::mutex mutex_;
  std::map<std::uintptr_t, Allocation> allocations_;
  std::size_t used_bytes_ = 0;
};

Heap& heap() { return lasting<Heap>(); }

hipError_t allocate(void** pointer, std::size_t bytes, Space space) {
  if (const hipError_t error = refuse_during_capture()) return error;
  return record(heap().allocate(pointer, bytes, space));
}

hipError_t release(void* pointer, Space space) {
  if (const hipError_t error = refuse_during_capture()) return error;
  return record(heap().release(pointer, space));
}

bool overruns(const void* pointer, std::size_t bytes) {
  const std::optional<Allocation> allocation = heap().find(pointer);
  return allocation && !allocation->holds(pointer, bytes);
}

hipError_t copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
  if (bytes == 0) return hipSuccess;
  if constexpr (checker::enabled) checker::inspect_copy(to, from, bytes, kind);
  if (to == nullptr || from == nullptr || overruns(to, bytes) || overruns(from, bytes)) {
    return hipErrorInvalidValue;
  }
  if constexpr (checker::enabled) {
    checker::copy(to, from, bytes);
  } else {
    std::memmove(to, from, bytes);
  }
  return hipSuccess;
}

hipError_t fill(void* to, int byte, std::size_t bytes) {
  if (bytes == 0) return hipSuccess;
  if constexpr (checker::enabled) checker::inspect_fill(to, bytes);
  const std::optional<Allocation> allocation = heap().find(to);
  if (allocation ? !allocation->holds(to, bytes) : !is_static(to)) return hipErrorInvalidValue;
  if constexpr (checker::enabled) {
    checker::fill(to, byte, bytes);
  } else {
    std::memset(to, byte, bytes);
  }
  return hipSuccess;
}

hipError_t submit_copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                       hipStream_t handle, bool is_async) {
  std::shared_ptr<Stream> stream;
  if (const hipError_t error = find_stream(handle, stream)) return error;
  if (const hipError_t error = is_async ? hipSuccess : stream->deliver_failure()) return error;
  const hipError_t error =
      stream->submit("copy", [=](Device& /*device*/) { return copy(to, from, bytes, kind); });
  if constexpr (checker::enabled) {
    if (checker::does_copy_block(to, from, is_async)) stream->note_host_wait();
  }
  return error;
}

hipError_t submit_fill(void* to, int byte, std::size_t bytes, hipStream_t handle,
                       [[maybe_unused]] bool is_async) {
  std::shared_ptr<Stream> stream;
  if (const hipError_t error = find_stream(handle, stream)) return error;
  const hipError_t error =
      stream->submit("fill", [=](Device& /*device*/) { return fill(to, byte, bytes); });
  if constexpr (checker::enabled) {
    if (!is_async && checker::does_fill_block(to)) stream->note_host_wait();
  }
  return error;
}

}  // namespace

hipError_t allocate_on_device(void** pointer, std::size_t bytes) {
  return record(heap().allocate(pointer, bytes, Space::device));
}

bool allocate_pages(void** pointer, std::size_t bytes, Space space) {
  return heap().allocate(pointer, bytes, space, nullptr) == hipSuccess;
}

void release_pages(void* pointer, Space space) { heap().release(pointer, space); }

hipError_t copy_memory(void* to, const void* from, std::size_t bytes) {
  return copy(to, from, bytes, hipMemcpyDefault);
}

std::size_t bytes_from_hip(const void* pointer) {
  const std::optional<Allocation> found = heap().find(pointer);
  if (!found || found->device == nullptr) return 0;
  return found->pointer + found->bytes - static_cast<const char*>(pointer);
}

hipError_t release_on_device(void* pointer) {
  return record(heap().release(pointer, Space::device));
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (free_bytes != nullptr) *free_bytes = heap().free_bytes();
  if (total_bytes != nullptr) *total_bytes = memory_capacity();
  return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  if (attributes == nullptr || pointer == nullptr) return record(hipErrorInvalidValue);
  *attributes = {};
  if (const std::optional<Allocation> found = heap().find(pointer)) {
    constexpr hipMemoryType types[] = {hipMemoryTypeDevice, hipMemoryTypeManaged,
                                       hipMemoryTypeHost};
    void* const address = const_cast<void*>(pointer);
    *attributes = {types[static_cast<int>(found->space)],
                   found->device != nullptr ? ordinal_of(*found->device) : 0, address,
                   found->space == Space::device ? nullptr : address,
                   found->space == Space::managed};
  }
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, std::size_t bytes) {
  return allocate(pointer, bytes, Space::device);
}

hipError_t hipMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
  if (flags != hipMemAttachGlobal && flags != hipMemAttachHost) return record(hipErrorInvalidValue);
  return allocate(pointer, bytes, Space::managed);
}

hipError_t hipHostMalloc(void** pointer, std::size_t bytes, unsigned flags) {
  constexpr unsigned contradictory = hipHostMallocCoherent | hipHostMallocNonCoherent;
  if ((flags & contradictory) == contradictory) return record(hipErrorInvalidValue);
  if (const hipError_t error = allocate(pointer, bytes, Space::pinned_host)) return error;
  if constexpr (hipladder::checker::enabled)
    hipladder::checker::note_grain(*pointer, (flags & hipHostMallocNonCoherent) != 0);
  return hipSuccess;
}

hipError_t hipFree(void* pointer) { return release(pointer, Space::device); }

hipError_t hipHostFree(void* pointer) { return release(pointer, Space::pinned_host); }

hipError_t hipDeviceReset() {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  current_device()->kernel_failure = hipSuccess;
  if constexpr (hipladder::checker::enabled) hipladder::checker::note_device_wait(current_device());
  heap().release_all(current_device());
  return hipSuccess;
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  if (const hipError_t error = refuse_during_capture(hipErrorStreamCaptureImplicit)) return error;
  return hipMemcpyWithStream(to, from, bytes, kind, nullptr);
}

hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return submit_copy(to, from, bytes, kind, stream, true);
}

hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return submit_copy(to, from, bytes, kind, stream, false);
}

hipError_t hipMemset(void* to, int byte, std::size_t bytes) {
  if (const hipError_t error = refuse_during_capture(hipErrorStreamCaptureImplicit)) return error;
  return submit_fill(to, byte, bytes, nullptr, false);
}

hipError_t hipMemsetAsync(void* to, int byte, std::size_t bytes, hipStream_t stream) {
  return submit_fill(to, byte, bytes, stream, true);
}
