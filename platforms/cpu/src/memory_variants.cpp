// HIP's other ways to allocate and copy, in terms of the basic ones.
#include <hip/hip_runtime_api.h>

#include <cstdint>

#include "checker.hpp"
#include "limits.hpp"
#include "stream.hpp"

using namespace hipladder;
using namespace hipladder::cpu;

namespace {

using Copy = hipError_t(void*, const void*, std::size_t, hipMemcpyKind, hipStream_t);

hipError_t copy_rows(Copy copy, void* to, std::size_t to_pitch, const void* from,
                     std::size_t from_pitch, std::size_t row_bytes, std::size_t rows,
                     hipMemcpyKind kind, hipStream_t stream) {
  std::shared_ptr<Stream> found;
  if (const hipError_t error = find_stream(stream, found, hipErrorInvalidValue)) return error;
  if (row_bytes > to_pitch || row_bytes > from_pitch) return record(hipErrorInvalidValue);
  if constexpr (checker::enabled) {
    if (rows != 0 && !checker::fits_host_ends(to, (rows - 1) * to_pitch + row_bytes, from,
                                              (rows - 1) * from_pitch + row_bytes)) {
      return record(hipErrorInvalidValue);
    }
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const hipError_t error =
        copy(static_cast<char*>(to) + row * to_pitch,
             static_cast<const char*>(from) + row * from_pitch, row_bytes, kind, stream);
    if (error != hipSuccess) return error;
  }
  return hipSuccess;
}

hipError_t copy_between(Copy copy, void* to, int to_device, const void* from, int from_device,
                        std::size_t bytes, hipStream_t stream) {
  for (const int device : {to_device, from_device}) {
    if (const hipError_t error = check_ordinal(device)) return error;
  }
  return copy(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

}  // namespace

// Kernels can reach all of the host's memory, so only the checker cares what is registered.

hipError_t hipHostRegister(void* pointer, std::size_t bytes, unsigned /*flags*/) {
  if (pointer == nullptr || bytes == 0) return record(hipErrorInvalidValue);
  if constexpr (checker::enabled) checker::note_registration(pointer, bytes);
  return hipSuccess;
}

hipError_t hipHostUnregister(void* pointer) {
  if (pointer == nullptr) return record(hipErrorInvalidValue);
  if constexpr (checker::enabled) checker::note_unregistration(pointer);
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  if (on_device == nullptr || on_host == nullptr || flags != 0) return record(hipErrorInvalidValue);
  *on_device = on_host;
  return hipSuccess;
}

// All memory is the host's, so there is nothing to move.

hipError_t hipMemAdvise(const void* pointer, std::size_t bytes,
                        [[maybe_unused]] hipMemoryAdvise advice, int /*device*/) {
  if constexpr (checker::enabled) {
    if (advice >= hipMemAdviseSetCoarseGrain)
      checker::note_grain(pointer, advice == hipMemAdviseSetCoarseGrain);
  }
  return record(pointer != nullptr && bytes != 0 ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t /*bytes*/, int /*device*/,
                               hipStream_t stream) {
  if (pointer == nullptr) return record(hipErrorInvalidValue);
  std::shared_ptr<Stream> found;
  return find_stream(stream, found);
}

hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows) {
  if (pitch == nullptr) return record(hipErrorInvalidValue);
  *pitch = (row_bytes + memory_alignment - 1) / memory_alignment * memory_alignment;
  if (*pitch < row_bytes || (rows != 0 && *pitch > SIZE_MAX / rows))
    return record(hipErrorOutOfMemory);
  return hipMalloc(pointer, *pitch * rows);
}

hipError_t hipMalloc3D(hipPitchedPtr* pointer, hipExtent extent) {
  std::size_t rows = 0;
  if (pointer == nullptr) return record(hipErrorInvalidValue);
  if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
    return record(hipErrorOutOfMemory);
  *pointer = {nullptr, 0, extent.width, extent.height};
  return hipMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

hipError_t hipMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                       std::size_t row_bytes, std::size_t rows, hipMemcpyKind kind) {
  if (const hipError_t error = refuse_during_capture()) return error;
  return copy_rows(hipMemcpyWithStream, to, to_pitch, from, from_pitch, row_bytes, rows, kind,
                   nullptr);
}

hipError_t hipMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                            std::size_t from_pitch, std::size_t row_bytes, std::size_t rows,
                            hipMemcpyKind kind, hipStream_t stream) {
  return copy_rows(hipMemcpyAsync, to, to_pitch, from, from_pitch, row_bytes, rows, kind, stream);
}

hipError_t hipMemset2D(void* to, std::size_t pitch, int byte, std::size_t row_bytes,
                       std::size_t rows) {
  if (row_bytes > pitch) return record(hipErrorInvalidValue);
  for (std::size_t row = 0; row < rows; ++row) {
    if (const hipError_t error = hipMemset(static_cast<char*>(to) + row * pitch, byte, row_bytes)) {
      return error;
    }
  }
  return hipSuccess;
}

hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                         std::size_t bytes) {
  return copy_between(hipMemcpyWithStream, to, to_device, from, from_device, bytes, nullptr);
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              std::size_t bytes, hipStream_t stream) {
  return copy_between(hipMemcpyAsync, to, to_device, from, from_device, bytes, stream);
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}
