// Allocations, copies and fills.
#pragma once

#include <cstddef>

#include "streams.hpp"

enum hipMemcpyKind : int {
  hipMemcpyHostToHost = 0,
  hipMemcpyHostToDevice = 1,
  hipMemcpyDeviceToHost = 2,
  hipMemcpyDeviceToDevice = 3,
  hipMemcpyDefault = 4,
};

enum hipMemoryAdvise : int {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly,
  hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation,
  hipMemAdviseSetAccessedBy,
  hipMemAdviseUnsetAccessedBy,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain,
};

enum hipMemoryType : int {
  hipMemoryTypeUnregistered,
  hipMemoryTypeHost,
  hipMemoryTypeDevice,
  hipMemoryTypeManaged,
  hipMemoryTypeArray = 10,
  hipMemoryTypeUnified,
};

inline constexpr unsigned hipHostMallocDefault = 0;
inline constexpr unsigned hipHostMallocPortable = 1;
inline constexpr unsigned hipHostMallocMapped = 2;
inline constexpr unsigned hipHostMallocWriteCombined = 4;
inline constexpr unsigned hipHostMallocCoherent = 0x40000000;
inline constexpr unsigned hipHostMallocNonCoherent = 0x80000000;
inline constexpr unsigned hipHostRegisterDefault = 0;
inline constexpr unsigned hipHostRegisterPortable = 1;
inline constexpr unsigned hipHostRegisterMapped = 2;
inline constexpr unsigned hipMemAttachGlobal = 1;
inline constexpr unsigned hipMemAttachHost = 2;

using hipDeviceptr_t = void*;

struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
  int isManaged;
};

struct hipExtent {
  std::size_t width, height, depth;
};

struct hipPitchedPtr {
  void* ptr;
  std::size_t pitch, xsize, ysize;
};

inline hipExtent make_hipExtent(std::size_t row_bytes, std::size_t rows, std::size_t slices) {
  return {row_bytes, rows, slices};
}

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer);
hipError_t hipMalloc(void** pointer, std::size_t bytes);
hipError_t hipMallocManaged(void** pointer, std::size_t bytes, unsigned flags = hipMemAttachGlobal);
hipError_t hipHostMalloc(void** pointer, std::size_t bytes, unsigned flags = hipHostMallocDefault);
hipError_t hipFree(void* pointer);
hipError_t hipHostFree(void* pointer);
hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream = nullptr);
hipError_t hipMemset(void* to, int byte, std::size_t bytes);
hipError_t hipMemsetAsync(void* to, int byte, std::size_t bytes, hipStream_t stream = nullptr);

hipError_t hipHostRegister(void* pointer, std::size_t bytes, unsigned flags);
hipError_t hipHostUnregister(void* pointer);
hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags);
hipError_t hipMemAdvise(const void* pointer, std::size_t bytes, hipMemoryAdvise advice, int device);
hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t bytes, int device,
                               hipStream_t stream = nullptr);
hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows);
hipError_t hipMalloc3D(hipPitchedPtr* pointer, hipExtent extent);
hipError_t hipMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                       std::size_t row_bytes, std::size_t rows, hipMemcpyKind kind);
hipError_t hipMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                            std::size_t from_pitch, std::size_t row_bytes, std::size_t rows,
                            hipMemcpyKind kind, hipStream_t stream = nullptr);
hipError_t hipMemset2D(void* to, std::size_t pitch, int byte, std::size_t row_bytes,
                       std::size_t rows);
hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream);
hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                         std::size_t bytes);
hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              std::size_t bytes, hipStream_t stream = nullptr);
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, std::size_t bytes);
hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, std::size_t bytes);
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, std::size_t bytes);

namespace hipladder::checker {
/// The sizes of the objects at the two ends of the next copy, or SIZE_MAX.
void note_copied_objects(const void* to, std::size_t to_bytes, const void* from,
                         std::size_t from_bytes);
}  // namespace hipladder::checker

#if defined(HIPLADDER_CHECK) && !defined(HIPLADDER_BUILDING_RUNTIME)
/// Only the compiler knows the size of an array on the host's stack, and only at the call.
[[gnu::always_inline]] inline hipError_t hipladder_copy(bool is_async, void* to, const void* from,
                                                        std::size_t bytes, hipMemcpyKind kind,
                                                        hipStream_t stream = nullptr) {
  hipladder::checker::note_copied_objects(to, __builtin_object_size(to, 0), from,
                                          __builtin_object_size(from, 0));
  const hipError_t error =
      is_async ? hipMemcpyAsync(to, from, bytes, kind, stream) : hipMemcpy(to, from, bytes, kind);
  hipladder::checker::note_copied_objects(nullptr, 0, nullptr, 0);
  return error;
}
#define hipMemcpy(...) hipladder_copy(false, __VA_ARGS__)
#define hipMemcpyAsync(...) hipladder_copy(true, __VA_ARGS__)
#endif

template <typename T>
hipError_t hipMalloc(T** pointer, std::size_t bytes) {
  return hipMalloc(reinterpret_cast<void**>(pointer), bytes);
}

template <typename T>
hipError_t hipMallocManaged(T** pointer, std::size_t bytes, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged(reinterpret_cast<void**>(pointer), bytes, flags);
}

template <typename T>
hipError_t hipHostMalloc(T** pointer, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(reinterpret_cast<void**>(pointer), bytes, flags);
}

// The deprecated names, which come from CUDA.
template <typename T>
hipError_t hipMallocHost(T** pointer, std::size_t bytes) {
  return hipHostMalloc(pointer, bytes);
}
template <typename T>
hipError_t hipHostAlloc(T** pointer, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(pointer, bytes, flags);
}
inline hipError_t hipFreeHost(void* pointer) { return hipHostFree(pointer); }

template <typename T>
hipError_t hipMallocPitch(T** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows) {
  return hipMallocPitch(reinterpret_cast<void**>(pointer), pitch, row_bytes, rows);
}
