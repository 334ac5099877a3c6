#include "device.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <string_view>

#include "grid.hpp"
#include "limits.hpp"
#include "machine.hpp"

namespace hipladder::cpu {
namespace {

Device all_devices[] = {{64}, {32}};
thread_local int current_ordinal = 0;

struct VisibleDevices {
  Device* devices[std::size(all_devices)] = {};
  int count = 0;
};

/// HIP reads the list up to its first entry that names no device.
VisibleDevices parse_device_list(std::string_view list) {
  VisibleDevices visible;
  while (!list.empty()) {
    const std::string_view entry = list.substr(0, list.find(','));
    if (entry != "0" && entry != "1") break;
    Device* const device = &all_devices[entry[0] - '0'];
    if (std::count(visible.devices, visible.devices + visible.count, device) == 0) {
      visible.devices[visible.count++] = device;
    }
    list.remove_prefix(std::min(entry.size() + 1, list.size()));
  }
  return visible;
}

const VisibleDevices& visible_devices() {
  static const VisibleDevices visible = [] {
    const char* list = std::getenv("HIP_VISIBLE_DEVICES");
    return parse_device_list(list != nullptr ? list : "0,1");
  }();
  return visible;
}

hipError_t check_ordinal(int ordinal) {
  const int count = visible_devices().count;
  if (count == 0) return record(hipErrorNoDevice);
  return record(0 <= ordinal && ordinal < count ? hipSuccess : hipErrorInvalidDevice);
}

hipDeviceProp_t properties_of(const Device& device) {
  hipDeviceProp_t properties{};
  std::snprintf(properties.name, sizeof properties.name, "CPU with %d-lane waves",
                device.wave_size);
  std::snprintf(properties.gcnArchName, sizeof properties.gcnArchName, "cpu-wave%d",
                device.wave_size);
  properties.totalGlobalMem = memory_capacity();
  properties.sharedMemPerBlock = max_shared_bytes;
  properties.sharedMemPerBlockOptin = max_shared_bytes;
  properties.maxSharedMemoryPerMultiProcessor = max_shared_bytes;
  properties.warpSize = device.wave_size;
  properties.maxThreadsPerBlock = max_block_threads;
  properties.maxThreadsPerMultiProcessor = max_block_threads;
  std::fill_n(properties.maxThreadsDim, 3, max_block_threads);
  properties.maxGridSize[0] = max_grid_x;
  properties.maxGridSize[1] = max_grid_yz;
  properties.maxGridSize[2] = max_grid_yz;
  properties.multiProcessorCount = static_cast<int>(resident_blocks());
  properties.concurrentKernels = 0;
  properties.integrated = 1;
  properties.managedMemory = 1;
  properties.canMapHostMemory = 1;
  return properties;
}

std::optional<int> attribute_of(const hipDeviceProp_t& properties, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeConcurrentKernels:
      return properties.concurrentKernels;
    case hipDeviceAttributeIntegrated:
      return properties.integrated;
    case hipDeviceAttributeManagedMemory:
      return properties.managedMemory;
    case hipDeviceAttributeMaxBlockDimX:
    case hipDeviceAttributeMaxBlockDimY:
    case hipDeviceAttributeMaxBlockDimZ:
      return properties.maxThreadsDim[attribute - hipDeviceAttributeMaxBlockDimX];
    case hipDeviceAttributeMaxGridDimX:
    case hipDeviceAttributeMaxGridDimY:
    case hipDeviceAttributeMaxGridDimZ:
      return properties.maxGridSize[attribute - hipDeviceAttributeMaxGridDimX];
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
    case hipDeviceAttributeSharedMemPerBlockOptin:
      return static_cast<int>(properties.sharedMemPerBlock);
    case hipDeviceAttributeMaxThreadsPerBlock:
      return properties.maxThreadsPerBlock;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
      return properties.maxThreadsPerMultiProcessor;
    case hipDeviceAttributeMultiprocessorCount:
      return properties.multiProcessorCount;
    case hipDeviceAttributeWarpSize:
      return properties.warpSize;
  }
  return std::nullopt;
}

}  // namespace

Device* current_device() { return visible_devices().devices[current_ordinal]; }

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipGetDeviceCount(int* count) {
  if (count == nullptr) return record(hipErrorInvalidValue);
  *count = visible_devices().count;
  return record(*count > 0 ? hipSuccess : hipErrorNoDevice);
}

hipError_t hipSetDevice(int device) {
  if (const hipError_t error = check_ordinal(device)) return error;
  current_ordinal = device;
  return hipSuccess;
}

hipError_t hipGetDevice(int* device) {
  if (device == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = check_ordinal(current_ordinal)) return error;
  *device = current_ordinal;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (properties == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = check_ordinal(device)) return error;
  *properties = properties_of(*visible_devices().devices[device]);
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  if (const hipError_t error = hipGetDeviceProperties(&properties, device)) return error;
  const std::optional<int> found = attribute_of(properties, attribute);
  if (value == nullptr || !found) return record(hipErrorInvalidValue);
  *value = *found;
  return hipSuccess;
}

// The devices share one pool of memory, so access to a peer is always on.

hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  if (can_access == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = check_ordinal(device)) return error;
  *can_access = device != peer ? 1 : 0;
  return check_ordinal(peer);
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return flags != 0 ? record(hipErrorInvalidValue) : hipDeviceDisablePeerAccess(peer);
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return peer == current_ordinal ? record(hipErrorInvalidDevice) : check_ordinal(peer);
}

hipError_t hipDeviceSynchronize() { return hipStreamSynchronize(nullptr); }
