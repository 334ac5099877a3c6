// Checks what the host does with HIP's memory: allocations, copies, and its own loads and stores.
#include "host_access.hpp"

#include <algorithm>
#include <map>

#include "diagnoses.hpp"
#include "finding.hpp"
#include "host_blocks.hpp"
#include "kernel_access.hpp"
#include "platforms/cpu/src/checker.hpp"
#include "process.hpp"
#include "rings.hpp"

namespace hipladder::checker {

Range device_variables;
Range open_memory;

namespace {

/// Filled before `main`, so it is read without the lock.
struct DeviceVariables : std::vector<Range> {};
DeviceVariables& each_device_variable() { return lasting<DeviceVariables>(); }

/// The buffer that HIP's calls may treat as the device's, or null for the host's own memory.
Buffer* find_known(const void* pointer) {
  Buffer* const buffer = find_global(address_of(pointer));
  return buffer != nullptr && buffer->storage != Storage::host_variable ? buffer : nullptr;
}

char* written_at(const void* pointer, std::size_t bytes) {
  const Buffer* const buffer = find_known(pointer);
  const Address address = address_of(pointer);
  if (buffer == nullptr || !buffer->shadow.is_mapped() || !buffer->contains(address, bytes))
    return nullptr;
  return buffer->shadow.written(address - buffer->begin);
}

bool inspect_range(const Attempt& attempt, const Buffer& buffer) {
  if (buffer.freed && buffer.contains(attempt.address)) {
    report_use_after_free(attempt, buffer);
  } else if (!buffer.contains(attempt.address, attempt.bytes)) {
    report_out_of_bounds(attempt, buffer);
  } else {
    return true;
  }
  return false;
}

/// Records the access, and returns what streams may still be doing there.
std::vector<Overlap> record_touch(Buffer& buffer, Range offsets, Mode mode, Address instruction) {
  buffer.footprints.prepare(buffer.shadow);
  return buffer.footprints.add({offsets, mode, instruction, current_operation()});
}

void touch(Buffer& buffer, Address address, std::size_t bytes, Mode mode, Address instruction) {
  if (buffer.freed || !buffer.contains(address, bytes)) return;
  const Range offsets{address - buffer.begin, bytes};
  for (const Overlap& overlap : record_touch(buffer, offsets, mode, instruction)) {
    overlap.is_signal() ? count_as_finished(overlap.earlier.operation)
                        : report_missing_wait(overlap, buffer);
  }
}

void touch_by_call(const void* pointer, std::size_t bytes, Mode mode) {
  if (Buffer* const buffer = find_known(pointer))
    touch(*buffer, address_of(pointer), bytes, mode, 0);
}

/// How much of a copy fits the host's own memory at one end, as far as its size is known.
std::size_t fit_on_host(const void* pointer, std::size_t bytes, Mode mode) {
  if (find_known(pointer) != nullptr) return bytes;
  const Address address = address_of(pointer);
  const Buffer* const variable = find_global(address);
  const Range block = variable != nullptr ? Range(*variable) : find_host_block(address);
  if (!block.contains(address) || block.contains(address, bytes)) return bytes;
  report_short_host_buffer({nullptr, address, bytes, mode, 0}, block);
  return block.end() - address;
}

bool is_on_device(const Buffer* buffer) {
  return buffer != nullptr &&
         (buffer->storage == Storage::device || buffer->storage == Storage::variable);
}

/// Returns whether one end of a copy is as the call says.
bool inspect_end(const void* pointer, std::size_t bytes, hipMemcpyKind kind, bool is_source) {
  const Buffer* const buffer = find_known(pointer);
  const Attempt attempt{nullptr, address_of(pointer), bytes, is_source ? Mode::read : Mode::write,
                        0};
  if (buffer != nullptr && !inspect_range(attempt, *buffer)) return false;
  if (kind == hipMemcpyDefault) return true;
  const bool said_device = kind == hipMemcpyDeviceToDevice ||
                           kind == (is_source ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice);
  // Pinned and managed memory may be called either.
  const bool wrong =
      said_device ? buffer == nullptr : buffer != nullptr && buffer->storage == Storage::device;
  if (wrong) report_wrong_direction(kind, is_source, buffer);
  return !wrong;
}

}  // namespace

void examine_host_access(Address address, std::size_t bytes, Mode mode, Address instruction) {
  static __thread Buffer* recent;
  if (recent == nullptr || recent->freed || !recent->contains(address, bytes)) {
    const Lock lock;
    Buffer* const buffer = find_global(address);
    const Attempt attempt{nullptr, address, bytes, mode, instruction};
    if (buffer == nullptr || !inspect_range(attempt, *buffer)) return;
    if (!buffer->is_open_to_host()) {
      report_device_pointer_on_host(attempt, *buffer);
    }
    recent = buffer;
  }
  if (recent->is_ring && !is_read(mode)) examine_ring_write({address, bytes}, mode);
  if (!is_read(mode)) __real_memset(recent->shadow.written(address - recent->begin), 1, bytes);
  if (!recent->is_open_to_host()) {
    recent = nullptr;
  } else if (!recent->footprints.empty()) {
    const Lock lock;
    touch(*recent, address, bytes, mode, instruction);
  }
}

void examine_host_variable(Address address, std::size_t bytes, Mode mode, Address instruction) {
  static __thread bool examining;  // The linker may have given us an instrumented std::vector.
  if (std::exchange(examining, true)) return;
  for (const Range variable : each_device_variable()) {
    if (!variable.contains(address)) continue;
    const Lock lock;
    if (const Buffer* const buffer = find_global(address)) {
      report_device_pointer_on_host({nullptr, address, bytes, mode, instruction}, *buffer);
    }
  }
  examining = false;
}

void examine_open_memory(Address address, std::size_t bytes, Mode mode, Address instruction) {
  if (!is_any_unfinished || Lock::is_held()) return;
  const Lock lock;
  Buffer* const buffer = find_known(pointer_to(address));
  if (buffer != nullptr && !is_on_device(buffer)) touch(*buffer, address, bytes, mode, instruction);
}

void declare_variables(const cpu::Code& code, bool in_program) {
  start_checking();
  const Lock lock;
  for (const cpu::Variable& variable : code.variables) {
    for (const char* copy : variable.copies) {
      add_variable({address_of(copy), variable.bytes}, variable.name,
                   variable.kind != cpu::Variable::Kind::device);
      if (in_program && variable.kind != cpu::Variable::Kind::literal)
        declare_shadow(copy, variable);
    }
  }
}

void declare_shadow(const void* shadow, const cpu::Variable& variable) {
  each_device_variable().push_back({address_of(shadow), variable.bytes});
  device_variables = device_variables.spanning(each_device_variable().back());
}

char* place_managed(const char* contents, std::size_t bytes, const char* symbol) {
  const Lock lock;
  Buffer* const buffer = allocate_buffer(bytes, Storage::managed);
  if (buffer == nullptr) std::_Exit(3);
  buffer->name = name_of_symbol(symbol);
  __real_memset(buffer->shadow.written(0), 1, bytes);
  return static_cast<char*>(__real_memmove(pointer_to(buffer->begin), contents, bytes));
}

void note_registration(void* pointer, std::size_t bytes) {
  const Lock lock;
  register_buffer({address_of(pointer), bytes});
  open_memory = open_memory.spanning({address_of(pointer), bytes});
}

void note_unregistration(void* pointer) {
  const Lock lock;
  note_device_wait(cpu::current_device());
  unregister_buffer(address_of(pointer));
}

void note_reach(void* pointer, unsigned devices, bool by_host) {
  const Lock lock;
  Buffer& buffer = *find_global(address_of(pointer));
  buffer.is_hsas = true;
  buffer.reach = devices;
  if (by_host && buffer.storage == Storage::device) buffer.storage = Storage::managed;
}

void note_grain(const void* pointer, bool is_coarse) {
  const Lock lock;
  if (Buffer* const buffer = find_known(pointer)) buffer->is_coarse = is_coarse;
}

void* allocate(std::size_t bytes, cpu::Space space) {
  const Lock lock;
  constexpr Storage storages[] = {Storage::device, Storage::managed, Storage::pinned};
  Buffer* const buffer = allocate_buffer(bytes, storages[static_cast<int>(space)]);
  if (buffer == nullptr) return nullptr;
  buffer->device = cpu::current_device();
  return pointer_to(buffer->begin);
}

void release(void* pointer) {
  const Lock lock;
  Buffer& buffer = *find_global(address_of(pointer));
  // hipFreeAsync does not wait. hipFree does, but from ROCm 7 on not for a pool's memory.
  if (!current_operation() && !buffer.is_from_pool) note_device_wait(buffer.device);
  if (!current_operation() && buffer.is_from_pool) {
    for (const Overlap& overlap : record_touch(buffer, {0, buffer.bytes}, Mode::write, 0)) {
      if (overlap.earlier.operation->what != std::string_view(pool_allocation))
        report_early_free(overlap.earlier, buffer);
    }
  }
  free_buffer(buffer);
}

void note_change_of_owner(const void* pointer) {
  const Lock lock;
  if (Buffer* const buffer = find_known(pointer)) {
    buffer->is_from_pool = true;
    touch_by_call(pointer, buffer->bytes, Mode::write);
  }
}

bool does_copy_block(const void* to, const void* from, bool is_async) {
  const Lock lock;
  const Buffer* const target = find_known(to);
  const Buffer* const source = find_known(from);
  // Pageable memory is staged, so the call waits to deliver into it, but not to read from it.
  if (is_async) return target == nullptr;
  return !is_on_device(target) || !is_on_device(source) || target->device != source->device;
}

bool does_fill_block(const void* to) {
  const Lock lock;
  return !is_on_device(find_known(to));
}

void note_refused_release(void* pointer) {
  const Lock lock;
  Buffer* const buffer = find_known(pointer);
  report_bad_free(address_of(pointer), buffer);
  if (buffer != nullptr) buffer->free_was_refused = true;
}

void* allocate_in_kernel(std::size_t bytes) {
  return allocate(std::max<std::size_t>(bytes, 1), cpu::Space::device);
}

void free_in_kernel(void* pointer) {
  if (pointer == nullptr) return;
  const Lock lock;
  Buffer* const buffer = find_known(pointer);
  if (buffer == nullptr || !buffer->is_allocation() || buffer->freed ||
      buffer->begin != address_of(pointer)) {
    return note_refused_release(pointer);
  }
  free_buffer(*buffer);
  forget_recent_buffers();
}

void inspect_copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  const Lock lock;
  if (to == nullptr || from == nullptr) return report_null_copy();
  if (inspect_end(to, bytes, kind, false)) inspect_end(from, bytes, kind, true);
}

bool inspect_argument(const cpu::Kernel& kernel, void* const* arguments, std::size_t index) {
  if (!arena.contains(address_of(arguments[index]))) return true;
  const Lock lock;
  const Buffer* const buffer = find_known(arguments[index]);
  if (buffer == nullptr || buffer->is_open_to_host()) return true;
  report_pointer_for_address(kernel.name, index, *buffer);
  return false;
}

bool fits_host_ends(const void* to, std::size_t to_bytes, const void* from,
                    std::size_t from_bytes) {
  const Lock lock;
  return fit_on_host(to, to_bytes, Mode::write) == to_bytes &&
         fit_on_host(from, from_bytes, Mode::read) == from_bytes;
}

void note_symbol_overrun(const void* symbol, std::size_t offset, std::size_t bytes,
                         bool is_source) {
  const Lock lock;
  if (const Buffer* const buffer = find_global(address_of(symbol))) {
    const Mode mode = is_source ? Mode::read : Mode::write;
    report_out_of_bounds({nullptr, address_of(symbol) + offset, bytes, mode, 0}, *buffer);
  }
}

void inspect_fill(void* to, std::size_t bytes) {
  const Lock lock;
  const Buffer* const buffer = find_known(to);
  if (buffer == nullptr) return report_host_fill();
  inspect_range({nullptr, address_of(to), bytes, Mode::write, 0}, *buffer);
}

void copy(void* to, const void* from, std::size_t bytes) {
  const Lock lock;
  touch_by_call(from, bytes, Mode::read);
  touch_by_call(to, bytes, Mode::write);
  __real_memmove(
      to, from,
      std::min(fit_on_host(to, bytes, Mode::write), fit_on_host(from, bytes, Mode::read)));
  char* const target = written_at(to, bytes);
  if (target == nullptr) return;
  const char* const source = written_at(from, bytes);
  // Only in device memory is every write known. Elsewhere unwritten bytes show by their value.
  if (source != nullptr && find_known(from)->storage == Storage::device &&
      find_known(to)->storage == Storage::device) {
    __real_memmove(target, source, bytes);
  } else {
    __real_memset(target, 1, bytes);
  }
}

void fill(void* to, int byte, std::size_t bytes) {
  const Lock lock;
  touch_by_call(to, bytes, Mode::write);
  __real_memset(to, byte, bytes);
  if (char* const written = written_at(to, bytes)) __real_memset(written, 1, bytes);
}

void report_leaks() {
  std::map<std::string, std::vector<const Buffer*>> by_origin;
  for (const Buffer* buffer : live_allocations()) {
    if (!buffer->free_was_refused)
      by_origin[describe(buffer->allocated_at.frames())].push_back(buffer);
  }
  for (const auto& [origin, leaked] : by_origin) report_leak(*leaked.front(), leaked.size());
}

}  // namespace hipladder::checker
