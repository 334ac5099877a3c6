#include "buffers.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>

#include "finding.hpp"
#include "platforms/cpu/src/checker.hpp"
#include "platforms/cpu/src/device.hpp"
#include "platforms/cpu/src/limits.hpp"
#include "report.hpp"
#include "thread.hpp"

namespace hipladder::checker {

Range arena;

namespace {

constexpr std::size_t gap_bytes = 65536;

/// More than fit into a GPU's shared memory, unless most are of a few bytes.
constexpr std::size_t most_shared_arrays = 4096;
constexpr std::size_t shared_margin = (cpu::shared_gap - cpu::max_shared_bytes) / 2;

using BufferMap = std::map<Address, Buffer>;

struct Buffers {
  BufferMap allocations;
  BufferMap registered;
  BufferMap variables;
  BufferMap host_variables;
  /// The dynamic array, and then the launch's others. Each has a shared_gap of memory to itself.
  std::deque<Buffer> shared;
  std::size_t shared_count = 0;
  char* shared_memory = nullptr;
  std::array<Buffer, 3> unchecked;  ///< The arguments, the stack and the frames.
  Address next_in_arena = 0;
  std::vector<BufferMap::node_type> retired;  ///< Freed, and built over. Caches may point to them.
};

Buffers& buffers() { return lasting<Buffers>(); }

void reserve_arena() {
  for (std::size_t bytes = std::size_t{1} << 46; arena.bytes == 0 && bytes > 0; bytes /= 2) {
    void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) continue;
    madvise(memory, bytes, MADV_DONTDUMP);
    // Under a limit on address space, most of it has to be left for the shadows.
    arena = {address_of(memory), bytes / 16};
    munmap(pointer_to(arena.end()), bytes - arena.bytes);
  }
}

std::size_t round_up_to_gap(std::size_t bytes) {
  return (bytes + gap_bytes - 1) / gap_bytes * gap_bytes;
}

/// The first place from `start` on with `gap` free bytes before it and twice that after, or zero.
Address find_room(Address start, std::size_t span, std::size_t gap) {
  BufferMap& all = buffers().allocations;
  for (auto next = all.lower_bound(start);; ++next) {
    if (span + 3 * gap > arena.end() - start) return 0;
    if (next == all.end() || next->first >= start + span + 3 * gap) return start + gap;
    if (!next->second.freed) start = next->first + round_up_to_gap(next->second.bytes);
  }
}

/// A gap as large as the buffer catches an index that is off by a row or by a factor of two.
Address claim_room(std::size_t span) {
  Buffers& all = buffers();
  for (const std::size_t gap : {span, gap_bytes}) {
    for (const Address start : {std::max(all.next_in_arena, arena.begin), arena.begin}) {
      const Address begin = find_room(start, span, gap);
      if (begin == 0) continue;
      all.next_in_arena = begin + span + 2 * gap;
      for (auto old = all.allocations.lower_bound(begin - gap);
           old != all.allocations.end() && old->first < all.next_in_arena;) {
        all.retired.push_back(all.allocations.extract(old++));
      }
      return begin;
    }
  }
  return 0;
}

Buffer* nearest_in(BufferMap& map, Address address) {
  if (map.empty()) return nullptr;
  const auto above = map.upper_bound(address);
  if (above == map.begin()) return &above->second;
  Buffer& below = std::prev(above)->second;
  const bool is_below =
      above == map.end() || below.distance_to(address) <= above->second.distance_to(address);
  return is_below ? &below : &above->second;
}

Buffer* find_host_variable(Address address) {
  const std::vector<Symbol>& symbols = program_variables();
  const auto symbol = std::partition_point(symbols.begin(), symbols.end(),
                                           [&](const Symbol& one) { return one.end() <= address; });
  if (symbol == symbols.end() || !symbol->contains(address)) return nullptr;
  Buffer& buffer = buffers().host_variables[symbol->begin];
  if (buffer.name.empty()) buffer.name = name_of_symbol(symbol->mangled_name);
  static_cast<Range&>(buffer) = *symbol;
  buffer.storage = Storage::host_variable;
  return &buffer;
}

}  // namespace

std::string Buffer::description() const {
  const std::string size = std::to_string(bytes) + " bytes";
  if (storage == Storage::dynamic_shared) return "dynamic shared memory (" + size + ")";
  if (storage == Storage::static_shared) return "shared array " + name + " (" + size + ")";
  if (!name.empty()) return "variable " + name + " (" + size + ")";
  if (storage == Storage::unchecked) return "the kernel's arguments";
  constexpr const char* adjectives[] = {"device", "managed", "pinned", "registered"};
  return std::string("the ") + adjectives[static_cast<int>(storage)] + " buffer of " + size +
         " allocated at " + describe(allocated_at.frames());
}

Buffer* allocate_buffer(std::size_t bytes, Storage storage) {
  if (arena.bytes == 0) reserve_arena();
  const Address begin = claim_room(round_up_to_gap(bytes));
  if (begin == 0) {
    std::fputs("hipcheck: no address space for another buffer and its records; raise ulimit -v\n",
               stderr);
    return nullptr;
  }

  Buffer& buffer = buffers().allocations[begin];
  buffer.begin = begin;
  buffer.bytes = bytes;
  buffer.storage = storage;
  buffer.allocated_at = CallStack::here();
  buffer.shadow.map(bytes);
  if (buffer.is_open_to_host() && !is_ignored(Kind::unwritten)) {
    __real_memset(pointer_to(begin), fresh_byte, bytes);
  }
  return &buffer;
}

void free_buffer(Buffer& buffer) {
  buffer.freed = true;
  buffer.freed_at = CallStack::here();
  buffer.shadow.unmap();
  buffer.footprints = {};
  buffer.windows[0] = buffer.windows[1] = {};
  madvise(pointer_to(buffer.begin), round_up_to_gap(buffer.bytes), MADV_DONTNEED);
}

std::vector<const Buffer*> live_allocations() {
  std::vector<const Buffer*> live;
  for (const auto& [begin, buffer] : buffers().allocations) {
    if (!buffer.freed && buffer.name.empty() && !buffer.is_hsas) live.push_back(&buffer);
  }
  return live;
}

Buffer* find_global(Address address) {
  if (arena.contains(address)) return nearest_in(buffers().allocations, address);
  Buffer* const registered = nearest_in(buffers().registered, address);
  if (registered != nullptr && registered->contains(address)) return registered;
  Buffer* const variable = nearest_in(buffers().variables, address);
  if (variable == nullptr || variable->distance_to(address) > cpu::variable_gap)
    return find_host_variable(address);
  if (!variable->shadow.is_mapped()) {
    variable->shadow.map(variable->bytes);
    std::memset(variable->shadow.written(0), 1, variable->bytes);
  }
  return variable;
}

void add_variable(Range range, const char* name, bool is_constant) {
  Buffer& buffer = buffers().variables[range.begin];
  static_cast<Range&>(buffer) = range;
  buffer.storage = Storage::variable;
  buffer.name = name;
  buffer.is_constant = is_constant;
}

Buffer* find_in_launch(Address address) {
  Buffers& all = buffers();
  const std::size_t index = (address - address_of(all.shared_memory)) / cpu::shared_gap;
  if (index < all.shared_count) return &all.shared[index];
  for (Buffer& buffer : all.unchecked) {
    if (buffer.contains(address)) return &buffer;
  }
  return nullptr;
}

Buffer* find_distant_shared(Address address) {
  // An unsigned index of -1 is 2^32 elements too high.
  constexpr Address wrap = Address{1} << 32;
  constexpr Address largest_element = 64;
  for (Address size = 1; size <= largest_element; ++size) {
    Buffer* const array = find_in_launch(address - size * wrap);
    if (array != nullptr && array->is_shared()) return array;
  }
  const Range all{address_of(buffers().shared_memory), most_shared_arrays * cpu::shared_gap};
  return all.contains(address) ? &buffers().shared[buffers().shared_count - 1] : nullptr;
}

std::vector<Buffer*> place_buffers_for(const cpu::Launch& launch, const void* host_frame) {
  Buffers& all = buffers();
  if (all.shared_memory == nullptr)
    all.shared_memory = static_cast<char*>(map_zeros(most_shared_arrays * cpu::shared_gap));
  std::vector<Buffer*> placed;
  const auto place = [&](Storage storage, const char* name, std::size_t bytes) {
    if (placed.size() == all.shared.size())
      all.shared.emplace_back().shadow.map(cpu::max_shared_bytes);
    Buffer& buffer = all.shared[placed.size()];
    buffer.begin = address_of(all.shared_memory) + placed.size() * cpu::shared_gap + shared_margin;
    buffer.bytes = bytes;
    buffer.storage = storage;
    buffer.name = name;
    placed.push_back(&buffer);
  };
  place(Storage::dynamic_shared, "", launch.dynamic_shared_bytes);
  for (const cpu::SharedArray& array : launch.kernel->shared_arrays)
    place(Storage::static_shared, array.name, array.bytes);
  all.shared_count = placed.size();

  static_cast<Range&>(all.unchecked[0]) = {address_of(launch.arguments.get()),
                                           launch.kernel->argument_bytes};
  static_cast<Range&>(all.unchecked[1]) = {address_of(host_frame) - usual_stack_bytes,
                                           usual_stack_bytes};
  return placed;
}

void place_buffers_for(cpu::Block& block) {
  block.dispatch.dynamic_shared = buffers().shared_memory + shared_margin;
  block.dispatch.shared = block.dispatch.dynamic_shared + cpu::shared_gap;
  block.shared_memory = {buffers().shared_memory, most_shared_arrays * cpu::shared_gap};
  Buffer& frames = buffers().unchecked[2];
  static_cast<Range&>(frames) = frames.windows[0] =
      frames.windows[1] = {address_of(block.frames().items), block.frames().size};
}

void forget_all_accesses() {
  Buffers& all = buffers();
  for (BufferMap* map : {&all.allocations, &all.registered, &all.variables}) {
    for (auto& [begin, buffer] : *map) {
      buffer.shadow.forget_accesses();
      buffer.footprints.forget_kernels();
    }
  }
  for (Buffer& array : all.shared) array.shadow.forget_accesses();
}

void register_buffer(Range range) {
  unregister_buffer(range.begin);
  Buffer& buffer = buffers().registered[range.begin];
  static_cast<Range&>(buffer) = range;
  buffer.storage = Storage::registered;
  buffer.allocated_at = CallStack::here();
  buffer.shadow.map(range.bytes);
  std::memset(buffer.shadow.written(0), 1, range.bytes);
}

void unregister_buffer(Address begin) {
  buffers().registered[begin].shadow.unmap();
  buffers().registered.erase(begin);
}

}  // namespace hipladder::checker
