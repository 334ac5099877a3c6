#include "host_blocks.hpp"

#include <hip/hip_runtime_api.h>

#include <map>
#include <mutex>

#include "thread.hpp"

namespace hipladder::checker {
namespace {

/// A lock of their own, so that the host's other threads can allocate during a launch.
std::mutex blocks_mutex;
__thread bool is_using_blocks;  // The table allocates too.

struct Blocks : std::map<Address, Range> {};

template <typename Use>
void with_blocks(Use use) {
  if (std::exchange(is_using_blocks, true)) return;
  {
    const std::lock_guard lock(blocks_mutex);
    use(lasting<Blocks>());
  }
  is_using_blocks = false;
}

__thread Range named_objects[2];

}  // namespace

void* note_host_block(void* block, std::size_t bytes) {
  if (block == nullptr || Lock::is_held()) return block;
  const Range range{address_of(block), bytes};
  with_blocks([&](auto& blocks) { blocks[range.begin] = range; });
  return block;
}

void forget_host_block(void* block) {
  if (!Lock::is_held()) with_blocks([&](auto& blocks) { blocks.erase(address_of(block)); });
}

void note_copied_objects(const void* to, std::size_t to_bytes, const void* from,
                         std::size_t from_bytes) {
  named_objects[0] = {address_of(to), to_bytes};
  named_objects[1] = {address_of(from), from_bytes};
}

Range find_host_block(Address address) {
  Range found;
  with_blocks([&](auto& blocks) {
    const auto above = blocks.upper_bound(address);
    if (above != blocks.begin() && std::prev(above)->second.contains(address))
      found = std::prev(above)->second;
  });
  for (const Range object : named_objects) {
    if (found.bytes == 0 && object.begin == address && object.bytes != SIZE_MAX) found = object;
  }
  return found;
}

}  // namespace hipladder::checker
