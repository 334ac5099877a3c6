// The host half of HIP, as the CPU runtime implements it. Error codes and flags have HIP's values.
#pragma once

#include <cstddef>

#include "cpu/checker.hpp"

#define HIPLADDER_CPU_RUNTIME 1

enum hipError_t : int {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorNotInitialized = 3,
  hipErrorInvalidConfiguration = 9,
  hipErrorInvalidSymbol = 13,
  hipErrorInvalidDevicePointer = 17,
  hipErrorInvalidMemcpyDirection = 21,
  hipErrorInsufficientDriver = 35,
  hipErrorInvalidDeviceFunction = 98,
  hipErrorNoDevice = 100,
  hipErrorInvalidDevice = 101,
  hipErrorNoBinaryForGpu = 209,
  hipErrorInvalidHandle = 400,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
  hipErrorNotReady = 600,
  hipErrorIllegalAddress = 700,
  hipErrorLaunchOutOfResources = 701,
  hipErrorLaunchTimeOut = 702,
  hipErrorLaunchFailure = 719,
  hipErrorNotSupported = 801,
  hipErrorUnknown = 999,
};

enum hipMemcpyKind : int {
  hipMemcpyHostToHost = 0,
  hipMemcpyHostToDevice = 1,
  hipMemcpyDeviceToHost = 2,
  hipMemcpyDeviceToDevice = 3,
  hipMemcpyDefault = 4,
};

enum hipDeviceAttribute_t : int {
  hipDeviceAttributeConcurrentKernels,
  hipDeviceAttributeIntegrated,
  hipDeviceAttributeManagedMemory,
  hipDeviceAttributeMaxBlockDimX,
  hipDeviceAttributeMaxBlockDimY,
  hipDeviceAttributeMaxBlockDimZ,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxGridDimY,
  hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeSharedMemPerBlockOptin,
  hipDeviceAttributeWarpSize,
};

enum hipFuncAttribute : int {
  hipFuncAttributeMaxDynamicSharedMemorySize = 8,
  hipFuncAttributePreferredSharedMemoryCarveout = 9,
};

// A literal, as in HIP, since programs also pass this flag for the null stream.
#define hipStreamDefault 0x00
inline constexpr unsigned hipStreamNonBlocking = 1;
inline constexpr unsigned hipEventDefault = 0;
inline constexpr unsigned hipEventBlockingSync = 1;
inline constexpr unsigned hipEventDisableTiming = 2;
inline constexpr unsigned hipHostMallocDefault = 0;
inline constexpr unsigned hipHostMallocPortable = 1;
inline constexpr unsigned hipHostMallocMapped = 2;
inline constexpr unsigned hipHostMallocWriteCombined = 4;
inline constexpr unsigned hipHostMallocCoherent = 0x40000000;
inline constexpr unsigned hipHostMallocNonCoherent = 0x80000000;
inline constexpr unsigned hipHostRegisterDefault = 0;
inline constexpr unsigned hipHostRegisterPortable = 1;
inline constexpr unsigned hipHostRegisterMapped = 2;
inline constexpr int hipCpuDeviceId = -1;
inline constexpr unsigned hipMemAttachGlobal = 1;
inline constexpr unsigned hipMemAttachHost = 2;

using hipDeviceptr_t = void*;
using hipStream_t = struct ihipStream_t*;
using hipEvent_t = struct ihipEvent_t*;

struct uint3 {
  unsigned x, y, z;
};

struct dim3 {
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }

  unsigned x, y, z;
};

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  std::size_t totalGlobalMem;
  std::size_t sharedMemPerBlock;
  std::size_t sharedMemPerBlockOptin;
  std::size_t maxSharedMemoryPerMultiProcessor;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsPerMultiProcessor;
  int maxThreadsDim[3];
  int maxGridSize[3];
  int multiProcessorCount;
  int concurrentKernels;
  int integrated;
  int managedMemory;
  int canMapHostMemory;
  // A CPU has nothing to match the rest, which are there for programs that print them.
  int major;
  int minor;
  int clockRate;
  int memoryClockRate;
  int memoryBusWidth;
  int regsPerBlock;
  int l2CacheSize;
  int pciDomainID;
  int pciBusID;
  int pciDeviceID;
  int computeMode;
  int isMultiGpuBoard;
  int cooperativeLaunch;
  std::size_t totalConstMem;
  std::size_t memPitch;
  std::size_t textureAlignment;
};

hipError_t hipGetLastError();
hipError_t hipPeekAtLastError();
const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

hipError_t hipGetDeviceCount(int* count);
hipError_t hipSetDevice(int device);
hipError_t hipGetDevice(int* device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value);
hipError_t hipDeviceSynchronize();
hipError_t hipDeviceReset();
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer);
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
hipError_t hipDeviceDisablePeerAccess(int peer);

hipError_t hipMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes);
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
hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t bytes, int device,
                               hipStream_t stream = nullptr);
hipError_t hipMallocAsync(void** pointer, std::size_t bytes, hipStream_t stream);
hipError_t hipFreeAsync(void* pointer, hipStream_t stream);
hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows);
hipError_t hipMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                       std::size_t row_bytes, std::size_t rows, hipMemcpyKind kind);
hipError_t hipMemset2D(void* to, std::size_t pitch, int byte, std::size_t row_bytes,
                       std::size_t rows);
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, std::size_t bytes);
hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, std::size_t bytes);
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, std::size_t bytes);

hipError_t hipStreamCreate(hipStream_t* stream);
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0);

hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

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
hipError_t hipHostAlloc(T** pointer, std::size_t bytes, unsigned flags) {
  return hipHostMalloc(pointer, bytes, flags);
}
inline hipError_t hipFreeHost(void* pointer) { return hipHostFree(pointer); }

template <typename T>
hipError_t hipMallocAsync(T** pointer, std::size_t bytes, hipStream_t stream) {
  return hipMallocAsync(reinterpret_cast<void**>(pointer), bytes, stream);
}

template <typename T>
hipError_t hipMallocPitch(T** pointer, std::size_t* pitch, std::size_t row_bytes,
                          std::size_t rows) {
  return hipMallocPitch(reinterpret_cast<void**>(pointer), pitch, row_bytes, rows);
}

namespace hipladder::cpu {

/// Makes `error` the calling thread's last error, unless it is hipSuccess, and returns it.
hipError_t record(hipError_t error);

template <typename Symbol>
char* address_on_device(Symbol& symbol) {
  if constexpr (checker::enabled) checker::note_device_variable(&symbol);
  return const_cast<char*>(reinterpret_cast<const volatile char*>(&symbol));
}

template <typename Symbol>
hipError_t check_range(Symbol& symbol, std::size_t offset, std::size_t bytes,
                       [[maybe_unused]] bool is_source) {
  if (offset <= sizeof symbol && bytes <= sizeof symbol - offset) return hipSuccess;
  if constexpr (checker::enabled) checker::note_symbol_overrun(&symbol, offset, bytes, is_source);
  return record(hipErrorInvalidValue);
}

/// A multiprocessor is a worker, which holds one block at a time.
hipError_t blocks_per_multiprocessor(int* blocks, int threads, std::size_t shared_bytes);
hipError_t fullest_launch(int* blocks, int* threads, int most_threads);

}  // namespace hipladder::cpu

template <typename Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/, int threads,
                                                        std::size_t shared_bytes) {
  return hipladder::cpu::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}

template <typename Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel /*kernel*/,
                                             std::size_t /*shared_bytes*/ = 0,
                                             int most_threads = 0) {
  return hipladder::cpu::fullest_launch(blocks, threads, most_threads);
}

// A __device__ or __constant__ variable is an ordinary global, so its type gives its bounds.
#define HIP_SYMBOL(name) name

template <typename Symbol>
hipError_t hipMemcpyToSymbol(Symbol& symbol, const void* from, std::size_t bytes,
                             std::size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice) {
  if (const hipError_t error = hipladder::cpu::check_range(symbol, offset, bytes, false))
    return error;
  return hipMemcpy(hipladder::cpu::address_on_device(symbol) + offset, from, bytes, kind);
}

template <typename Symbol>
hipError_t hipMemcpyFromSymbol(void* to, Symbol& symbol, std::size_t bytes, std::size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  if (const hipError_t error = hipladder::cpu::check_range(symbol, offset, bytes, true))
    return error;
  return hipMemcpy(to, hipladder::cpu::address_on_device(symbol) + offset, bytes, kind);
}

template <typename Symbol>
hipError_t hipMemcpyToSymbolAsync(Symbol& symbol, const void* from, std::size_t bytes,
                                  std::size_t offset, hipMemcpyKind kind,
                                  hipStream_t stream = nullptr) {
  if (const hipError_t error = hipStreamSynchronize(stream)) return error;
  return hipMemcpyToSymbol(symbol, from, bytes, offset, kind);
}

template <typename Symbol>
hipError_t hipMemcpyFromSymbolAsync(void* to, Symbol& symbol, std::size_t bytes, std::size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream = nullptr) {
  if (const hipError_t error = hipStreamSynchronize(stream)) return error;
  return hipMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}

template <typename Symbol>
hipError_t hipGetSymbolAddress(void** pointer, Symbol& symbol) {
  if (pointer == nullptr) return hipladder::cpu::record(hipErrorInvalidValue);
  *pointer = hipladder::cpu::address_on_device(symbol);
  return hipSuccess;
}

template <typename Symbol>
hipError_t hipGetSymbolSize(std::size_t* bytes, Symbol& symbol) {
  if (bytes == nullptr) return hipladder::cpu::record(hipErrorInvalidValue);
  *bytes = sizeof symbol;
  return hipSuccess;
}
