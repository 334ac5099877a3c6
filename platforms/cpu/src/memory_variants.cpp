// HIP's other ways to allocate and copy, in terms of the basic ones.
#include <hip/hip_runtime_api.h>

#include <cstdint>

#include "checker.hpp"
#include "limits.hpp"
#include "stream.hpp"

using namespace hipladder;
using namespace hipladder::cpu;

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

hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t /*bytes*/, int /*device*/,
                               hipStream_t stream) {
  if (pointer == nullptr) return record(hipErrorInvalidValue);
  Device* owner = nullptr;
  return find_device(stream, owner);
}

hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  return hipMalloc(pointer, bytes);
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  return hipFree(pointer);
}

hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows) {
  if (pitch == nullptr) return record(hipErrorInvalidValue);
  *pitch = (row_bytes + memory_alignment - 1) / memory_alignment * memory_alignment;
  if (*pitch < row_bytes || (rows != 0 && *pitch > SIZE_MAX / rows))
    return record(hipErrorOutOfMemory);
  return hipMalloc(pointer, *pitch * rows);
}

hipError_t hipMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                       std::size_t row_bytes, std::size_t rows, hipMemcpyKind kind) {
  if (row_bytes > to_pitch || row_bytes > from_pitch) return record(hipErrorInvalidValue);
  for (std::size_t row = 0; row < rows; ++row) {
    const hipError_t error =
        hipMemcpy(static_cast<char*>(to) + row * to_pitch,
                  static_cast<const char*>(from) + row * from_pitch, row_bytes, kind);
    if (error != hipSuccess) return error;
  }
  return hipSuccess;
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

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, std::size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}
