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
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

struct Gpu {
  char name[32];
  unsigned wave_size;
};

struct Choice {
  Gpu gpus[2] = {{"gfx942", 64}, {"gfx1100", 32}};
  bool has_one_device = false;
  bool is_made = false;
};

// What files with kernels ask for, and what the others do. Only those of one kind have a say.
Choice of_kernels;
Choice of_other_files;

Device all_devices[] = {{0}, {1}};
thread_local int current_ordinal = 0;

/// AMD's runtimes read the variable's list up to its first entry that names none of `offered`.
Devices select_devices(const Devices& offered, const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr) return offered;
  Devices visible;
  for (std::string_view list = value; !list.empty();) {
    const std::string_view entry = list.substr(0, list.find(','));
    if ((entry != "0" && entry != "1") || entry[0] - '0' >= offered.count) break;
    Device* const device = offered.devices[entry[0] - '0'];
    if (std::count(visible.devices, visible.devices + visible.count, device) == 0) {
      visible.devices[visible.count++] = device;
    }
    list.remove_prefix(std::min(entry.size() + 1, list.size()));
  }
  return visible;
}

const Choice& final_choice() {
  static const Choice choice = of_kernels.is_made ? of_kernels : of_other_files;
  return choice;
}

/// If a program has one device, any list that names a device names that one.
Devices narrowed(const Devices& listed) {
  return final_choice().has_one_device && listed.count > 0 ? Devices{{all_devices}, 1} : listed;
}

const Devices& listed_agents() {
  static const Devices listed = [] {
    for (Device& device : all_devices) {
      device.gpu = final_choice().gpus[device.number].name;
      device.wave_size = final_choice().gpus[device.number].wave_size;
    }
    return select_devices({{all_devices, all_devices + 1}, 2}, "ROCR_VISIBLE_DEVICES");
  }();
  return listed;
}

const Devices& visible_devices() {
  static const Devices visible = narrowed(select_devices(listed_agents(), "HIP_VISIBLE_DEVICES"));
  return visible;
}

hipDeviceProp_t properties_of(const Device& device) {
  hipDeviceProp_t properties{};
  std::snprintf(properties.name, sizeof properties.name, "%s", device.name().c_str());
  std::snprintf(properties.gcnArchName, sizeof properties.gcnArchName, "%s", device.gpu);
  const long version = std::strtol(device.gpu + 3, nullptr, 16);  // gfx90a is 9.0.10.
  properties.major = static_cast<int>((version >> 12) * 10 + (version >> 8 & 15));
  properties.minor = static_cast<int>(version >> 4 & 15);
  properties.totalGlobalMem = memory_capacity();
  properties.sharedMemPerBlock = device.shared_bytes();
  properties.sharedMemPerBlockOptin = device.shared_bytes();
  properties.sharedMemPerMultiprocessor = device.shared_bytes();
  properties.maxSharedMemoryPerMultiProcessor = device.shared_bytes();
  properties.warpSize = static_cast<int>(device.wave_size);
  properties.maxThreadsPerBlock = max_block_threads;
  properties.maxThreadsPerMultiProcessor = multiprocessor_threads;
  std::fill_n(properties.maxThreadsDim, 3, max_block_threads);
  properties.maxGridSize[0] = max_grid_x;
  properties.maxGridSize[1] = max_grid_yz;
  properties.maxGridSize[2] = max_grid_yz;
  properties.multiProcessorCount = static_cast<int>(multiprocessor_count());
  properties.concurrentKernels = 0;
  properties.integrated = 1;
  properties.managedMemory = 1;
  properties.concurrentManagedAccess = 1;
  properties.canMapHostMemory = 1;
  properties.unifiedAddressing = 1;
  properties.cooperativeLaunch = 1;
  properties.memoryPoolsSupported = 1;
  properties.hostNativeAtomicSupported = 1;
  properties.clockRate = 1'000'000;
  return properties;
}

std::optional<int> attribute_of(const hipDeviceProp_t& properties, hipDeviceAttribute_t attribute) {
  switch (attribute) {
#define ANSWER(name, member)     \
  case hipDeviceAttribute##name: \
    return static_cast<int>(properties.member);
    HIPLADDER_ATTRIBUTES(ANSWER)  // NOLINT(bugprone-branch-clone): two clocks tick alike.
#undef ANSWER
  }
  return std::nullopt;
}

hipError_t set_peer_access(int peer, bool is_on) {
  if (peer == current_ordinal) return record(hipErrorInvalidDevice);
  if (const hipError_t error = check_ordinal(peer)) return error;
  if (current_device()->reaches_peer == is_on) {
    return record(is_on ? hipErrorPeerAccessAlreadyEnabled : hipErrorPeerAccessNotEnabled);
  }
  current_device()->reaches_peer = is_on;
  return hipSuccess;
}

}  // namespace

void choose_devices_for(const Bundle& bundle) {
  Choice& choice = bundle.codes.begin()->kernels.size != 0 ? of_kernels : of_other_files;
  choice.is_made = true;
  choice.has_one_device |= bundle.has_one_device != 0;
  for (const Code& code : bundle.codes) {
    Gpu* const gpu = std::find_if(choice.gpus, std::end(choice.gpus),
                                  [&](const Gpu& one) { return one.wave_size == code.wave_size; });
    if (gpu == std::end(choice.gpus)) continue;
    if (std::string_view(code.gpu) != Choice{}.gpus[code.wave_size == 64 ? 0 : 1].name)
      std::snprintf(gpu->name, sizeof gpu->name, "%s", code.gpu);
    const Gpu chosen = *gpu;
    for (Gpu& other : choice.gpus) {
      if (bundle.codes.size == 1 || other.wave_size == chosen.wave_size) other = chosen;
    }
  }
}

Devices agent_devices() { return narrowed(listed_agents()); }

int ordinal_of(const Device& device) { return visible_devices().devices[0] == &device ? 0 : 1; }

hipError_t check_ordinal(int ordinal) {
  const int count = visible_devices().count;
  if (count == 0) return record(hipErrorNoDevice);
  return record(0 <= ordinal && ordinal < count ? hipSuccess : hipErrorInvalidDevice);
}

Device* current_device() { return visible_devices().devices[current_ordinal]; }

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipInit(unsigned flags) {
  return flags != 0 ? record(hipErrorInvalidValue) : check_ordinal(0);
}

hipError_t hipRuntimeGetVersion(int* version) {
  if (version == nullptr) return record(hipErrorInvalidValue);
  *version = HIP_VERSION;
  return hipSuccess;
}

hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

/// The flags say how the host waits, and here it never does.
hipError_t hipSetDeviceFlags(unsigned /*flags*/) { return check_ordinal(current_ordinal); }

hipError_t hipDeviceGetLimit(std::size_t* value, hipLimit_t limit) {
  if (const hipError_t error = check_ordinal(current_ordinal)) return error;
  if (value == nullptr) return record(hipErrorInvalidValue);
  if (limit < hipLimitStackSize || limit > hipLimitMallocHeapSize)
    return record(hipErrorUnsupportedLimit);
  *value = current_device()->limits[limit];
  return hipSuccess;
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, std::size_t value) {
  std::size_t before = 0;
  if (const hipError_t error = hipDeviceGetLimit(&before, limit)) return error;
  if (limit == hipLimitStackSize && value > max_stack_bytes) return record(hipErrorInvalidValue);
  current_device()->limits[limit] = value;
  return hipSuccess;
}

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

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  if (device == nullptr) return record(hipErrorInvalidValue);
  *device = ordinal;
  return check_ordinal(ordinal);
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

hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  if (can_access == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = check_ordinal(device)) return error;
  *can_access = device != peer ? 1 : 0;
  return check_ordinal(peer);
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return flags != 0 ? record(hipErrorInvalidValue) : set_peer_access(peer, true);
}

hipError_t hipDeviceDisablePeerAccess(int peer) { return set_peer_access(peer, false); }

hipError_t hipDeviceSynchronize() {
  if (const hipError_t error = refuse_during_capture()) return error;
  if constexpr (hipladder::checker::enabled) hipladder::checker::note_device_wait(current_device());
  return hipStreamSynchronize(nullptr);
}
