// Every piece of memory that a kernel may use, and which of them an address belongs to.
#pragma once

#include <string>
#include <vector>

#include "footprints.hpp"
#include "platforms/cpu/src/block.hpp"
#include "shadow.hpp"
#include "source.hpp"

namespace hipladder::checker {

enum class Storage {
  device,
  managed,
  pinned,
  registered,
  variable,
  host_variable,
  static_shared,
  dynamic_shared,
  unchecked,  ///< A kernel's arguments, and its threads' own variables.
};

struct Buffer : Range {
  Storage storage = Storage::unchecked;
  /// Where the launch under way has been reading, and writing. Only an access outside them takes
  /// the slow path.
  Range windows[2];
  Shadow shadow;
  Footprints footprints;
  const cpu::Device* device = nullptr;
  unsigned reach = ~0U;  ///< A bit for each device that may use it.
  bool is_hsas = false;
  bool is_ring = false;  ///< Of an HSA queue.
  bool is_constant = false;
  bool is_coarse = false;
  bool is_from_pool = false;  ///< Of hipMallocAsync.
  bool freed = false;
  bool free_was_refused = false;  ///< Which has been reported, so it is no leak as well.
  std::uint64_t last_launch = 0;
  std::string name;  ///< Of a variable or a shared array.
  CallStack allocated_at;
  CallStack freed_at;

  Range& window(Mode mode) { return windows[is_read(mode) ? 0 : 1]; }
  bool is_shared() const {
    return storage == Storage::static_shared || storage == Storage::dynamic_shared;
  }
  bool is_allocation() const { return storage <= Storage::pinned; }
  bool is_open_to_host() const { return storage == Storage::managed || storage == Storage::pinned; }
  bool is_fine_grained() const {
    return !is_coarse && (is_open_to_host() || storage == Storage::registered);
  }
  std::string description() const;
};

/// Fresh memory that the host can write holds this, so that a write by the C library, which no hook
/// sees, still shows.
inline constexpr unsigned char fresh_byte = 0xa5;

inline constexpr std::size_t usual_stack_bytes = std::size_t{8} << 20;

/// Where all allocations lie, with gaps between them. An address is used again only
/// once all of them have been.
extern Range arena;

Buffer* allocate_buffer(std::size_t bytes, Storage storage);
void free_buffer(Buffer& buffer);
void add_variable(Range range, const char* name, bool is_constant);
void register_buffer(Range range);
void unregister_buffer(Address begin);
std::vector<const Buffer*> live_allocations();

/// The allocation, registered range or variable that holds `address`, or whose gap does.
Buffer* find_global(Address address);

/// The same for the shared memory and the arguments of the launch under way.
Buffer* find_in_launch(Address address);

/// The shared array that `address` is far beyond, if its index has wrapped around.
Buffer* find_distant_shared(Address address);

/// Returns its shared arrays.
std::vector<Buffer*> place_buffers_for(const cpu::Launch& launch, const void* host_frame);
/// Gives the block their memory, and notes where its frames are.
void place_buffers_for(cpu::Block& block);
void forget_all_accesses();

}  // namespace hipladder::checker
