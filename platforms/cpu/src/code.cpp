#include "code.hpp"

#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "checker.hpp"

namespace hipladder::cpu {
namespace {

struct Registered {
  const Bundle* bundle;
  const char* symbol;
  Table<char> managed{};      ///< Host and devices share such a variable.
  const void* found[2] = {};  ///< For each device.
};

struct Registry {
  std::mutex mutex;
  std::map<const void*, Registered> kernels;
  std::map<const void*, Registered> variables;
};

Registry& registry() { return lasting<Registry>(); }

template <typename Item>
const Item* find_in(Table<Item> items, const char* symbol) {
  for (const Item& item : items) {
    if (std::strcmp(item.symbol, symbol) == 0) return &item;
  }
  return nullptr;
}

template <typename Item>
const Item* look_up(Registered& entry, Table<Item> Code::*items, const Device& device) {
  const void*& found = entry.found[device.number];
  for (const Code& code : entry.bundle->codes) {
    if (found == nullptr && code.wave_size == device.wave_size)
      found = find_in(code.*items, entry.symbol);
  }
  return static_cast<const Item*>(found);
}

void add(std::map<const void*, Registered>& entries, const void* handle, Registered entry) {
  const std::lock_guard lock(registry().mutex);
  entries.try_emplace(handle, entry);
}

}  // namespace

hipError_t find_kernel(const void* handle, const Device& device, const Kernel*& kernel) {
  const std::lock_guard lock(registry().mutex);
  const auto entry = registry().kernels.find(handle);
  if (entry == registry().kernels.end()) return record(hipErrorInvalidDeviceFunction);
  kernel = look_up(entry->second, &Code::kernels, device);
  if (kernel != nullptr) return hipSuccess;
  std::fprintf(stderr, "hipladder: kernel %s was not compiled for %s\n", entry->second.symbol,
               device.gpu);
  return record(hipErrorNoBinaryForGpu);
}

std::optional<Table<char>> find_variable(const void* shadow, const Device& device) {
  const std::lock_guard lock(registry().mutex);
  const auto entry = registry().variables.find(shadow);
  if (entry == registry().variables.end()) return std::nullopt;
  if (entry->second.managed.items != nullptr) return entry->second.managed;
  const Variable* const variable = look_up(entry->second, &Code::variables, device);
  if (variable == nullptr) return std::nullopt;
  return Table<char>{variable->copies[device.number], variable->bytes};
}

}  // namespace hipladder::cpu

using namespace hipladder;
using namespace hipladder::cpu;

// Each source file calls these before `main`. Apart from the first, clang writes the calls.
extern "C" {

void __hipladder_load(const Bundle* bundle) {
  choose_devices_for(*bundle);
  if constexpr (checker::enabled) {
    for (const Code& code : bundle->codes) checker::declare_variables(code, true);
  }
}

struct FatBinary {
  int magic, version;
  const Bundle* bundle;
};

const Bundle* __hipRegisterFatBinary(const FatBinary* binary) { return binary->bundle; }

void __hipUnregisterFatBinary(const Bundle* bundle) {
  const std::lock_guard lock(registry().mutex);
  for (auto* entries : {&registry().kernels, &registry().variables}) {
    for (auto entry = entries->begin(); entry != entries->end();)
      entry = entry->second.bundle == bundle ? entries->erase(entry) : std::next(entry);
  }
}

int __hipRegisterFunction(const Bundle* bundle, const void* handle, const char* symbol) {
  add(registry().kernels, handle, {bundle, symbol});
  return 0;
}

void __hipRegisterVar(const Bundle* bundle, const void* shadow, const char* symbol) {
  add(registry().variables, shadow, {bundle, symbol});
  if constexpr (checker::enabled) {
    if (const Variable* const variable = find_in(bundle->codes.begin()->variables, symbol))
      checker::declare_shadow(shadow, *variable);
  }
}

/// The host and every device reach a __managed__ variable through a pointer, which is set here.
void __hipRegisterManagedVar(const Bundle* bundle, char** on_host, char* storage,
                             const char* symbol, std::size_t bytes) {
  if (*on_host == nullptr) {
    *on_host = storage;
    if constexpr (checker::enabled) *on_host = checker::place_managed(storage, bytes, symbol);
    add(registry().variables, *on_host, {bundle, symbol, {*on_host, bytes}});
  }
  for (const Code& code : bundle->codes) {
    const Variable* const pointer = find_in(code.variables, symbol);
    if (pointer == nullptr) continue;
    for (char* const copy : pointer->copies) *reinterpret_cast<char**>(copy) = *on_host;
  }
}
}
