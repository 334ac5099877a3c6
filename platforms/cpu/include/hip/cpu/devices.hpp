// The devices, with their properties and limits.
#pragma once

#include <cstddef>

#include "errors.hpp"

/// Each attribute, and the member of hipDeviceProp_t that has its value.
#define HIPLADDER_ATTRIBUTES(X)                                         \
  X(CanMapHostMemory, canMapHostMemory)                                 \
  X(ClockRate, clockRate)                                               \
  X(ComputeCapabilityMajor, major)                                      \
  X(ComputeCapabilityMinor, minor)                                      \
  X(ComputeMode, computeMode)                                           \
  X(ConcurrentKernels, concurrentKernels)                               \
  X(ConcurrentManagedAccess, concurrentManagedAccess)                   \
  X(CooperativeLaunch, cooperativeLaunch)                               \
  X(HostNativeAtomicSupported, hostNativeAtomicSupported)               \
  X(Integrated, integrated)                                             \
  X(L2CacheSize, l2CacheSize)                                           \
  X(ManagedMemory, managedMemory)                                       \
  X(MaxBlockDimX, maxThreadsDim[0])                                     \
  X(MaxBlockDimY, maxThreadsDim[1])                                     \
  X(MaxBlockDimZ, maxThreadsDim[2])                                     \
  X(MaxGridDimX, maxGridSize[0])                                        \
  X(MaxGridDimY, maxGridSize[1])                                        \
  X(MaxGridDimZ, maxGridSize[2])                                        \
  X(MaxRegistersPerBlock, regsPerBlock)                                 \
  X(MaxSharedMemoryPerBlock, sharedMemPerBlock)                         \
  X(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor) \
  X(MaxThreadsPerBlock, maxThreadsPerBlock)                             \
  X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)           \
  X(MemoryBusWidth, memoryBusWidth)                                     \
  X(MemoryClockRate, memoryClockRate)                                   \
  X(MemoryPoolsSupported, memoryPoolsSupported)                         \
  X(MultiprocessorCount, multiProcessorCount)                           \
  X(PageableMemoryAccess, pageableMemoryAccess)                         \
  X(SharedMemPerBlockOptin, sharedMemPerBlockOptin)                     \
  X(TotalConstantMemory, totalConstMem)                                 \
  X(UnifiedAddressing, unifiedAddressing)                               \
  X(WallClockRate, clockRate)                                           \
  X(WarpSize, warpSize)

enum hipDeviceAttribute_t : int {
#define HIPLADDER_ENUMERATOR(name, member) hipDeviceAttribute##name,
  HIPLADDER_ATTRIBUTES(HIPLADDER_ENUMERATOR)
#undef HIPLADDER_ENUMERATOR
};

enum hipComputeMode : int {
  hipComputeModeDefault,
  hipComputeModeExclusive,
  hipComputeModeProhibited,
  hipComputeModeExclusiveProcess
};
enum hipLimit_t : int { hipLimitStackSize, hipLimitPrintfFifoSize, hipLimitMallocHeapSize };

inline constexpr int hipCpuDeviceId = -1;
inline constexpr unsigned hipDeviceScheduleAuto = 0;
inline constexpr unsigned hipDeviceScheduleSpin = 1;
inline constexpr unsigned hipDeviceScheduleYield = 2;
inline constexpr unsigned hipDeviceScheduleBlockingSync = 4;
inline constexpr unsigned hipDeviceMapHost = 8;

using hipDevice_t = int;

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  int gcnArch;  ///< Zero. ROCm 6 dropped it, but rocPRIM 5 reads it.
  std::size_t totalGlobalMem;
  std::size_t sharedMemPerBlock;
  std::size_t sharedMemPerBlockOptin;
  std::size_t sharedMemPerMultiprocessor;
  std::size_t maxSharedMemoryPerMultiProcessor;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsPerMultiProcessor;
  int maxThreadsDim[3];
  int maxGridSize[3];
  int multiProcessorCount;
  int clockRate;  ///< Of clock64, in kHz.
  int concurrentKernels;
  int integrated;
  int managedMemory;
  int concurrentManagedAccess;
  int canMapHostMemory;
  int unifiedAddressing;
  int cooperativeLaunch;
  int memoryPoolsSupported;
  int hostNativeAtomicSupported;
  // These are zero, and are there for programs that print them.
  int major;
  int minor;
  int asicRevision;
  int memoryClockRate;
  int memoryBusWidth;
  int regsPerBlock;
  int regsPerMultiprocessor;
  int l2CacheSize;
  int pciDomainID;
  int pciBusID;
  int pciDeviceID;
  int computeMode;
  int isMultiGpuBoard;
  int isLargeBar;
  int ECCEnabled;
  int asyncEngineCount;
  int deviceOverlap;
  int kernelExecTimeoutEnabled;
  int pageableMemoryAccess;
  std::size_t totalConstMem;
  std::size_t memPitch;
  std::size_t textureAlignment;
};

hipError_t hipInit(unsigned flags);
hipError_t hipRuntimeGetVersion(int* version);
hipError_t hipDriverGetVersion(int* version);
hipError_t hipGetDeviceCount(int* count);
hipError_t hipSetDevice(int device);
hipError_t hipGetDevice(int* device);
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
hipError_t hipSetDeviceFlags(unsigned flags);
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceGetLimit(std::size_t* value, hipLimit_t limit);
hipError_t hipDeviceSetLimit(hipLimit_t limit, std::size_t value);
hipError_t hipDeviceSynchronize();
hipError_t hipDeviceReset();
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer);
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
hipError_t hipDeviceDisablePeerAccess(int peer);
