// What the host can ask about a kernel.
#include <algorithm>

#include "code.hpp"
#include "grid.hpp"
#include "limits.hpp"

using namespace hipladder::cpu;

unsigned hipladder::cpu::resident_blocks(const Launch& launch) {
  const Device& device = *launch.device;
  if (launch.block_threads() > launch.kernel->most_threads ||
      launch.dynamic_shared_bytes > device.shared_bytes()) {
    return 0;
  }
  const unsigned waves = (launch.block_threads() + device.wave_size - 1) / device.wave_size;
  return std::min<Size>(multiprocessor_threads / device.wave_size / waves,
                        device.shared_bytes() / std::max<Size>(launch.shared_bytes(), 1));
}

namespace {

hipError_t find(KernelAddress handle, const Kernel*& kernel) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  return find_kernel(handle.address, *current_device(), kernel);
}

}  // namespace

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, KernelAddress kernel,
                                                        int threads, std::size_t shared_bytes) {
  if (blocks == nullptr || threads <= 0) return record(hipErrorInvalidValue);
  Launch launch{nullptr, current_device(), 1, dim3(threads), shared_bytes, false};
  if (const hipError_t error = find(kernel, launch.kernel)) return error;
  *blocks = static_cast<int>(resident_blocks(launch));
  return hipSuccess;
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, KernelAddress kernel,
                                             std::size_t shared_bytes, int most_threads) {
  if (blocks == nullptr || threads == nullptr) return record(hipErrorInvalidValue);
  const Kernel* found = nullptr;
  if (const hipError_t error = find(kernel, found)) return error;
  *threads = static_cast<int>(found->most_threads);
  if (0 < most_threads && most_threads < *threads) *threads = most_threads;
  const hipError_t error =
      hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *threads, shared_bytes);
  if (error == hipSuccess) *blocks *= static_cast<int>(multiprocessor_count());
  return error;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, KernelAddress kernel) {
  if (attributes == nullptr) return record(hipErrorInvalidValue);
  const Kernel* found = nullptr;
  if (const hipError_t error = find(kernel, found)) return error;
  *attributes = {};
  attributes->sharedSizeBytes = found->shared_bytes;
  attributes->maxThreadsPerBlock = static_cast<int>(found->most_threads);
  attributes->maxDynamicSharedSizeBytes =
      static_cast<int>(current_device()->shared_bytes() - found->shared_bytes);
  return hipSuccess;
}

/// As on AMD GPUs, every kernel may use all the shared memory without asking, so this only checks.
hipError_t hipFuncSetAttribute(KernelAddress kernel, hipFuncAttribute attribute, int value) {
  const Kernel* found = nullptr;
  if (const hipError_t error = find(kernel, found)) return error;
  const bool valid_size = attribute == hipFuncAttributeMaxDynamicSharedMemorySize && 0 <= value &&
                          value <= static_cast<int>(current_device()->shared_bytes());
  const bool valid_percentage =
      attribute == hipFuncAttributePreferredSharedMemoryCarveout && -1 <= value && value <= 100;
  return record(valid_size || valid_percentage ? hipSuccess : hipErrorInvalidValue);
}
