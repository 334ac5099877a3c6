#include "common/hsa/buffer.hpp"

#include <cstdint>
#include <stdexcept>

#include "common/hsa/check.hpp"

namespace hipladder::hsa {

Buffer::Buffer(hsa_amd_memory_pool_t pool, hsa_agent_t gpu, std::size_t size) : size_(size) {
  if (size == 0) return;
  void* memory = nullptr;
  HSA_CHECK(hsa_amd_memory_pool_allocate(pool, size, 0, &memory));
  data_.reset(static_cast<std::byte*>(memory));
  // An allocation starts out mapped only for the agent that owns the pool.
  HSA_CHECK(hsa_amd_agents_allow_access(1, &gpu, nullptr, memory));
}

void Buffer::upload(const void* from, std::size_t bytes, std::size_t offset) {
  if (offset > size_ || bytes > size_ - offset)
    throw std::out_of_range("upload past a buffer's end");
  if (bytes > 0) HSA_CHECK(hsa_memory_copy(data() + offset, from, bytes));
}

void Buffer::download(void* to, std::size_t bytes) const {
  if (bytes > size_) throw std::out_of_range("download past a buffer's end");
  if (bytes > 0) HSA_CHECK(hsa_memory_copy(to, data(), bytes));
}

void Buffer::spoil() {
  const std::size_t words = size_ / sizeof(std::uint32_t);
  if (words > 0) HSA_CHECK(hsa_amd_memory_fill(data(), UINT32_MAX, words));
}

}  // namespace hipladder::hsa
