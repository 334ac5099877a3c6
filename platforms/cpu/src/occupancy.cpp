#include "occupancy.hpp"

#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <link.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <string>

#include "device.hpp"
#include "grid.hpp"
#include "platforms/host/elf.hpp"

namespace hipladder::cpu {
namespace {

/// A __shared__ variable is a thread-local one, whose mangled name starts with its function's.
std::size_t sum_thread_locals(const host::ElfFile& elf, std::size_t function) {
  const auto symbols = elf.symbols();
  const auto found = std::find_if(symbols.begin(), symbols.end(), [&](const auto& symbol) {
    return symbol.first.st_value == function && ELF64_ST_TYPE(symbol.first.st_info) == STT_FUNC;
  });
  if (found == symbols.end()) return 0;
  const std::string name = found->second;
  const bool is_mangled = name.rfind("_Z", 0) == 0;
  const std::string start =
      "_ZZ" + (is_mangled ? name.substr(2) : std::to_string(name.size()) + name) + "E";
  std::size_t bytes = 0;
  for (const auto& [entry, variable] : symbols) {
    if (ELF64_ST_TYPE(entry.st_info) != STT_TLS) continue;
    if (std::string_view(variable).rfind(start, 0) == 0) bytes += entry.st_size;
  }
  return bytes;
}

std::size_t read_static_shared_bytes(const void* kernel) {
  Dl_info info;
  link_map* module = nullptr;
  if (dladdr1(kernel, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return 0;
  const auto file = host::map_file(module->l_name[0] != '\0' ? module->l_name : "/proc/self/exe");
  const auto bytes =
      sum_thread_locals({file}, reinterpret_cast<Elf64_Addr>(kernel) - module->l_addr);
  munmap(const_cast<char*>(file.data()), file.size());
  return bytes;
}

}  // namespace

std::size_t static_shared_bytes(const void* kernel) {
  static std::mutex mutex;
  static auto* const known = new std::map<const void*, std::size_t>;
  const std::lock_guard lock(mutex);
  const auto [entry, is_new] = known->try_emplace(kernel);
  if (is_new && kernel != nullptr) entry->second = read_static_shared_bytes(kernel);
  return entry->second;
}

unsigned resident_blocks(const void* kernel, unsigned threads, std::size_t dynamic_shared_bytes,
                         int wave_size) {
  if (threads > max_block_threads || dynamic_shared_bytes > max_shared_bytes) return 0;
  const unsigned waves = (threads + wave_size - 1) / wave_size;
  const std::size_t shared_bytes = static_shared_bytes(kernel) + dynamic_shared_bytes;
  return std::min<std::size_t>(multiprocessor_threads / wave_size / waves,
                               max_shared_bytes / std::max<std::size_t>(shared_bytes, 1));
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, KernelAddress kernel,
                                                        int threads, std::size_t shared_bytes) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (blocks == nullptr || threads <= 0) return record(hipErrorInvalidValue);
  *blocks = static_cast<int>(
      resident_blocks(kernel.address, threads, shared_bytes, current_device()->wave_size));
  return hipSuccess;
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, KernelAddress kernel,
                                             std::size_t shared_bytes, int most_threads) {
  if (blocks == nullptr || threads == nullptr) return record(hipErrorInvalidValue);
  *threads = max_block_threads;
  if (0 < most_threads && most_threads < *threads) *threads = most_threads;
  const hipError_t error =
      hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *threads, shared_bytes);
  if (error == hipSuccess) *blocks *= static_cast<int>(multiprocessor_count());
  return error;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, KernelAddress kernel) {
  if (attributes == nullptr) return record(hipErrorInvalidValue);
  if (kernel.address == nullptr) return record(hipErrorInvalidDeviceFunction);
  *attributes = {};
  attributes->sharedSizeBytes = static_shared_bytes(kernel.address);
  attributes->maxThreadsPerBlock = max_block_threads;
  attributes->maxDynamicSharedSizeBytes =
      static_cast<int>(max_shared_bytes - std::min(attributes->sharedSizeBytes, max_shared_bytes));
  return hipSuccess;
}

/// As on AMD GPUs, every kernel may use all the shared memory without asking, so this only checks.
hipError_t hipFuncSetAttribute(KernelAddress kernel, hipFuncAttribute attribute, int value) {
  if (kernel.address == nullptr) return record(hipErrorInvalidDeviceFunction);
  const bool valid_size = attribute == hipFuncAttributeMaxDynamicSharedMemorySize && 0 <= value &&
                          value <= static_cast<int>(max_shared_bytes);
  const bool valid_percentage =
      attribute == hipFuncAttributePreferredSharedMemoryCarveout && -1 <= value && value <= 100;
  return record(valid_size || valid_percentage ? hipSuccess : hipErrorInvalidValue);
}
